"""Reads the examples in the manual."""

import json
import re


def examples(page):
    blocks = "".join(re.findall(r"^```console\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL))
    return re.findall(r"^\$ ((?:.*[\\|]\n)*.*)\n((?:(?!\$ ).*\n)*)", blocks, re.MULTILINE)


def comparable(text):
    """The manual wraps JSON to fit the page."""
    try:
        return json.loads(text)
    except ValueError:
        return text
