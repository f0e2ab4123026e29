"""`/v1/submit`, and that it grades as the command and `/v1/grade` do."""

import importlib.util
import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
from concurrent.futures import ThreadPoolExecutor

import pytest
from confinement import ATTEMPT, processes_in
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from programs import ENDLESS, HUNGRY, framed, ids, right, submit, wrong
from support import BINARY, BOARD, ROOT, SUBMISSIONS, eventually, fetch, free_port, mock, nginx, run, serving

OPEN = ["--run-code", "--no-token"]
EVENTS = {"Accept": "text/event-stream"}
# Each case ends by itself, within its limits, and a thousand outlast any test.
SLEEPER = "import time; time.sleep(20)"
# Few compilers, so that the service starts at once.
SOME_TOOLS = {"PATH": os.defpath}


def refusal(attempt):
    with pytest.raises(urllib.error.HTTPError) as caught:
        attempt()
    return caught.value.status, json.load(caught.value)["code"]


def events(text):
    return [(name, json.loads(data)) for name, data in re.findall(r"event: (\w+)\ndata: (.*)\n", text)]


def begin(server, source, *headers, **keys):
    """Sends a Python source, and gives the connection. Closing that stops the program."""
    body = json.dumps({"task": {"problem": 13460, "seed": 0, **keys}, "language": "python3", "source": source})
    head = ["POST /v1/submit HTTP/1.0", "Content-Type: application/json", f"Content-Length: {len(body)}", *headers]
    client = socket.create_connection(("127.0.0.1", server.port))
    client.sendall("\r\n".join([*head, "", body]).encode())
    return client


def test_all_three_ways_give_the_same_grade(tmp_path):
    spec = importlib.util.spec_from_file_location("example", ROOT / "examples/grade.py")
    example = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(example)
    names = ["right/iterative_deepening.c", "wrong/collision_order.cpp", "wrong/visited_per_marble.c"]
    names += ["wrong/visited_red_only.py", "wrong/crash_at_ten_rows.py", "wrong/path_backwards.py"]

    with serving(*OPEN, env=SOME_TOOLS) as server:
        for source in (SUBMISSIONS / name for name in names):
            flags = ["--problem", 15644, "--seed", 0, "--report", "json"]
            (by_command,) = json.loads(run(BINARY, "grade", *flags, source, code=None).stdout)["submissions"]
            submitted = submit(server.url, by_command["language"], source.read_text(), problem=15644)
            words = [sys.executable, str(source)]
            if compiler := {".c": "cc", ".cpp": "c++"}.get(source.suffix):
                words = [str(tmp_path / "program")]
                run(compiler, "-O2", source, "-o", *words)
            by_outputs = example.grade(server.url, "15644", words)
            for field in ["verdict", "passed", "score", "groups", "likely_mistakes", "hints", "counterexample"]:
                assert by_command[field] == submitted[field] == by_outputs[field], (source.name, field)


def test_a_token_is_made_and_bad_requests_are_refused():
    with serving("--run-code", "--max-source-bytes", 100, env=SOME_TOOLS, stderr=subprocess.PIPE, text=True) as server:
        link, token = re.search(r"(http\S+)/#token=(\w{32})$", server.stderr.readline()).groups()
        mine = {"Authorization": f"Bearer {token}"}
        assert refusal(lambda: submit(link, "c11", "")) == (401, "unauthorized")
        assert submit(link, "c11", "}{", mine)["verdict"] == "compile_error"
        assert refusal(lambda: submit(link, "c11", "", mine | {"Content-Type": "text/plain"}))[0] == 415
        assert refusal(lambda: submit(link, "c11", " " * 101, mine)) == (422, "limit_exceeded")
        for language, fields in [("cobol", {}), ("kotlin", {}), ("c11", {"count": 1001}), ("c11", {"count": 0})]:
            assert refusal(lambda: submit(link, language, "", mine, **fields)) == (422, "invalid_request")  # noqa: B023


def test_it_does_not_start_without_the_sandbox():
    older = ["strace", "-f", "-o", os.devnull, "-e", "inject=landlock_create_ruleset:error=ENOSYS", "timeout", 20]
    assert "no sandbox here" in run(*older, BINARY, "serve", "--port", free_port(), *OPEN, code=1).stderr


def test_a_submission_reaches_neither_the_token_nor_the_port_nor_another(tmp_path):
    env = SOME_TOOLS | {"MARBLE_TOKEN": "s3cret", "TMPDIR": str(tmp_path)}
    mine = {"Authorization": "Bearer s3cret"}
    with (
        serving("--run-code", "--submit-workers", 2, env=env) as server,
        begin(server, SLEEPER, "Authorization: Bearer s3cret", count=1000),
    ):
        other = eventually(lambda: next(tmp_path.glob("*/build/main.py"), None))
        for deed in [
            "os.environ['MARBLE_TOKEN']",
            f"open('/proc/{server.pid}/environ').read()",
            f"socket.create_connection(('127.0.0.1', {server.port}))",
            f"open('{other}').read()",
            f"os.listdir('{tmp_path}')",
        ]:
            reply = submit(server.url, "python3", ATTEMPT.format(deed), mine, count=1)
            assert reply["counterexample"]["got"] == "refused\n", deed
        assert other.exists()


# Only the image's binary exports spans.
@pytest.mark.parametrize("exports", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_progress_streams_through_nginx_and_is_traced_and_counted(exports, tmp_path):
    spans = []

    def collect(_path, body):
        for resource in ExportTraceServiceRequest.FromString(body).resource_spans:
            spans.extend(span for scope in resource.scope_spans for span in scope.spans)
        return 200, {}, b""

    with mock(collect) as collector, open(tmp_path / "log", "w") as log:
        env = SOME_TOOLS | {"RUST_LOG": "trace"} | ({"OTEL_EXPORTER_OTLP_ENDPOINT": collector} if exports else {})
        with (
            serving() as solver,
            serving(*OPEN, env=env, stdout=log) as judge,
            nginx(tmp_path, [solver], judge) as proxy,
        ):
            *progress, (name, result) = events(submit(proxy.url, "c11", wrong("c") + "// my_secret", EVENTS))
            assert 'submissions_total{language="c11",verdict="wrong_answer"} 1' in fetch(f"{judge.url}/metrics")

    assert (name, ids(result["likely_mistakes"])) == ("result", ["limit_too_high"])
    stages = [event.get("stage", kind) for kind, event in progress]
    assert list(dict.fromkeys(stages)) == ["queued", "building", "running", "failure", "shrinking"]
    # The verdict comes while cases are still running, and only once.
    (failure,) = (event for kind, event in progress if kind == "failure")
    assert failure["verdict"] == result["verdict"]
    assert "11" in failure["message"]
    assert progress[stages.index("failure") - 1][1]["done"] <= failure["case"] + 1 < 100
    assert ({"build", "run", "shrink"} <= {span.name for span in spans}) == exports
    assert "my_secret" not in (tmp_path / "log").read_text() + str(spans)


@pytest.mark.parametrize("accept", ["application/json", "text/event-stream"])
@pytest.mark.parametrize("ending", ["leave", "drain", "deadline"])
def test_its_programs_stop_when_they_are_not_wanted(ending, accept, tmp_path):
    flags = ["--submit-deadline-ms", 5000] if ending == "deadline" else []
    with serving(*OPEN, *flags, env=SOME_TOOLS | {"TMPDIR": str(tmp_path)}) as server:
        with begin(server, SLEEPER, f"Accept: {accept}") as client:
            # On a busy machine the deadline may come before the first case, so it is not raced.
            if ending != "deadline":
                eventually(lambda: any(tmp_path.glob("*/run")))
            if ending == "drain":
                server.terminate()
            if ending != "leave":
                assert ("overloaded" if ending == "drain" else "deadline_exceeded") in client.makefile().read()
        eventually(lambda: not processes_in(tmp_path) and not any(tmp_path.iterdir()))


def test_the_deadline_leaves_a_verdict_if_a_case_has_failed_and_else_a_count():
    pause = "import time; time.sleep(0.3)\n"
    with serving(*OPEN, "--submit-deadline-ms", 6000, env=SOME_TOOLS) as server:
        # The service keeps the suite. On a busy machine, making it could take all of a submission's time.
        fetch(f"{server.url}/v1/suite", {"task": {"problem": 13460, "seed": 0, "count": 300}})
        cut = submit(server.url, "python3", pause + "print(77)", count=300)
        with pytest.raises(urllib.error.HTTPError) as late:
            submit(server.url, "python3", pause + right("py"), count=300)
        detail = json.load(late.value)["detail"]
    assert (cut["verdict"], cut["cut_short"]) == ("wrong_answer", True)
    assert cut["not_run"] > 0 and "the score is incomplete" in cut["message"]
    assert re.search(r"[1-9]\d* of 300 cases had passed", detail) and "`count`" in detail


@pytest.mark.alone
def test_programs_on_every_core_yield_to_solves(tmp_path):
    def sleepers():
        found = [pid for pid, name in processes_in(tmp_path).items() if name.startswith("python")]
        return len(found) == 2 and [os.getpriority(os.PRIO_PROCESS, pid) for pid in found]

    flags = ["--submit-workers", 2]
    with serving(*OPEN, *flags, env=SOME_TOOLS | {"TMPDIR": str(tmp_path)}) as server, begin(server, SLEEPER):
        assert min(eventually(sleepers)) > os.getpriority(os.PRIO_PROCESS, server.pid)


def test_a_full_queue_is_overloaded_until_those_who_wait_leave():
    flags = ["--submit-workers", 1, "--submit-queue", 1]
    with serving(*OPEN, *flags, env=SOME_TOOLS) as server, begin(server, SLEEPER):
        eventually(lambda: 'busy_workers{lane="submit"} 1' in fetch(f"{server.url}/metrics"))
        for accept in ["application/json", "text/event-stream"] * 2:
            with begin(server, SLEEPER, f"Accept: {accept}"):
                eventually(lambda: 'queue_depth{lane="submit"} 1' in fetch(f"{server.url}/metrics"))
                assert refusal(lambda: submit(server.url, "c11", "")) == (503, "overloaded")
            eventually(lambda: 'queue_depth{lane="submit"} 0' in fetch(f"{server.url}/metrics"))


@pytest.mark.alone
def test_fifty_at_once_get_true_verdicts_or_overloaded(tmp_path):
    threads = "for (int n = 0; n < 2000; n++) std::thread([] { sleep(3); }).detach(); sleep(3);"
    kinds = [
        ("c11", right("c"), "accepted"),
        ("c11", wrong("c"), "wrong_answer"),
        ("c11", framed("c", ENDLESS["c"]), "time_limit"),
        ("c11", framed("c", HUNGRY["c"]), "memory_limit"),
        ("cpp17", "#include <thread>\n#include <unistd.h>\nint main() { " + threads + " }", "runtime_error"),
        ("c11", framed("c", 'for (int n = 0; n < 100000000; n++) puts("flood");'), "output_limit"),
    ]

    def verdict_of(number):
        language, source, expected = kinds[number % len(kinds)]
        try:
            return submit(server.url, language, source, count=10)["verdict"], expected
        except urllib.error.HTTPError as error:
            return json.load(error)["code"], "overloaded"

    with serving(*OPEN, "--submit-queue", 16, env=SOME_TOOLS | {"TMPDIR": str(tmp_path)}) as server:
        with ThreadPoolExecutor(50) as pool:
            replies = [pool.submit(verdict_of, number) for number in range(50)]
            while not all(reply.done() for reply in replies):
                assert fetch(f"{server.url}/v1/solve", {"board": BOARD})["moves"] == "RURD"
                time.sleep(0.05)
        verdicts = [reply.result() for reply in replies]
        assert all(found == expected for found, expected in verdicts), verdicts
        # Which of them were admitted is chance, so each kind that was not is sent again.
        for number, (_, _, expected) in enumerate(kinds):
            assert (expected, expected) in verdicts or verdict_of(number) == (expected, expected)
        assert not processes_in(tmp_path) and not any(tmp_path.iterdir())
