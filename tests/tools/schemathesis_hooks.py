"""A request that fits the schema may be refused only for what a schema cannot say."""

import re

import schemathesis

BEYOND_THE_SCHEMA = re.compile(
    r"`algorithm` and `max_moves`|`(moves|after)`: (character \d+|in the entry|it is not an array)|`min_moves`: invalid value|`after`: move \d+"
    r"|`task`: `(count` must be at least|boards\[\d+\]`)"
    r"|`count` and any `boards` come to|`extra\[\d+\]`: `input` is not a board"
    r"|`(outputs|extra)\[\d+\]`: missing field `output` or `verdict`"
)


@schemathesis.check
def refusals_have_a_cause_beyond_the_schema(_context, response, case):
    if case.meta is None or not case.meta.generation.mode.is_positive or case.method != "POST":
        return
    reply = response.json()
    for error in [reply, *(result.get("error", {}) for result in reply.get("results", []))]:
        if error.get("code") == "invalid_request":
            assert BEYOND_THE_SCHEMA.match(error["detail"]), error["detail"]
