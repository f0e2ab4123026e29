"""Telemetry, replicas and the deployment files."""

import json
import socket
import threading
import urllib.error
from concurrent.futures import ThreadPoolExecutor

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from support import BOARD, PROBLEMS, ROOT, eventually, fetch, mock, nginx, run, serving, started

TRACE, PARENT = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"


def test_promtool_accepts_the_metrics(url):
    fetch(f"{url}/v1/solve", {"board": BOARD})
    with pytest.raises(urllib.error.HTTPError):
        fetch(f"{url}/nowhere")
    metrics = fetch(f"{url}/metrics")
    assert 'marble_requests_total{route="/v1/solve",status="200"} 1' in metrics
    run("promtool", "check", "metrics", input=metrics)


def collector_of(spans):
    def collect(_path, body):
        for resource in ExportTraceServiceRequest.FromString(body).resource_spans:
            spans.extend(span for scope in resource.scope_spans for span in scope.spans)
        return 200, {}, b""

    return collect


def attributes(span):
    return {attribute.key: attribute.value.string_value for attribute in span.attributes}


def test_a_collector_sees_both_spans_under_the_callers_trace():
    spans = []
    with mock(collector_of(spans)) as collector, serving(env={"OTEL_EXPORTER_OTLP_ENDPOINT": collector}) as server:
        fetch(f"{server.url}/v1/solve", {"board": BOARD}, {"traceparent": f"00-{TRACE}-{PARENT}-01"})
        with pytest.raises(urllib.error.HTTPError):
            fetch(f"{server.url}/v1/nowhere?secret=1")
    ours = {span.name: span for span in spans if span.trace_id.hex() == TRACE}
    assert ours["POST /v1/solve"].parent_span_id.hex() == PARENT
    assert ours["search"].parent_span_id == ours["POST /v1/solve"].span_id
    assert attributes(ours["POST /v1/solve"]).items() >= {"http.route": "/v1/solve", "url.scheme": "http"}.items()

    unmatched = next(attributes(span) for span in spans if span.name == "GET" and "v1" in str(span))
    assert unmatched["url.path"] == "/v1/nowhere"
    assert not unmatched.keys() & {"http.route", "error.type"}


def test_a_span_has_an_error_type_when_the_fault_is_ours():
    spans = []
    with mock(collector_of(spans)) as collector:
        env = {"OTEL_EXPORTER_OTLP_ENDPOINT": collector, "OTEL_BSP_SCHEDULE_DELAY": "50"}
        with serving("--deadline-ms", "1", env=env) as server:
            with pytest.raises(urllib.error.HTTPError):
                fetch(f"{server.url}/v1/generate", {"min_moves": 90, "count": 100})
            (span,) = eventually(lambda: [span for span in spans if span.name == "POST /v1/generate"])
    assert attributes(span)["error.type"] == "503"


def test_a_failing_export_and_another_protocol_are_warned_of(tmp_path):
    with mock(lambda *_: (400, {}, b"")) as collector, open(tmp_path / "log", "w") as log:
        env = {"OTEL_EXPORTER_OTLP_ENDPOINT": collector, "OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}
        with serving(env=env | {"OTEL_BSP_SCHEDULE_DELAY": "50"}, stdout=log):
            eventually(lambda: "cannot export spans" in (tmp_path / "log").read_text())
    assert "sent as http/protobuf" in (tmp_path / "log").read_text()


def test_a_collector_that_never_answers_holds_nothing_up():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        env = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{silent.getsockname()[1]}",
            "OTEL_EXPORTER_OTLP_TIMEOUT": "3600000",
            "OTEL_BSP_MAX_QUEUE_SIZE": "16",
        }
        with serving("--drain-ms", "500", env=env) as server:
            assert all(fetch(f"{server.url}/v1/solve", {"board": BOARD})["moves"] == "RURD" for _ in range(500))
        assert server.returncode == 0


def test_nginx_loses_no_request_while_replicas_are_stopped_and_killed(tmp_path):
    with serving() as first, serving() as second, nginx(tmp_path, [first, second]) as proxy:
        answers, stop = [], threading.Event()

        def client():
            while not stop.is_set() and len(answers) < 200_000:
                answers.append(fetch(f"{proxy.url}/v1/solve", {"board": BOARD})["moves"])

        def let_traffic_flow():
            target = len(answers) + 1000
            eventually(lambda: len(answers) >= target)

        with ThreadPoolExecutor(16) as pool:
            clients = [pool.submit(client) for _ in range(16)]
            try:
                let_traffic_flow()
                first.terminate()
                assert first.wait(60) == 0
                let_traffic_flow()
                with started(first.args, first.port) as restarted:
                    let_traffic_flow()
                    assert 'route="/v1/solve"' in fetch(f"{restarted.url}/metrics")
                    second.kill()
                    let_traffic_flow()
                    stop.set()
                    for one in clients:
                        one.result()
            finally:
                stop.set()
        assert set(answers) == {"RURD"}
        print(f"{len(answers)} requests, none lost")

        for body, status, code in [(b"{}", 503, "overloaded"), (b" " * (33 << 20), 413, "body_too_large")]:
            shown = "\n%{http_code} %{content_type} %header{x-request-id} %header{access-control-allow-origin}"
            flags = ["-s", "-w", shown, "-H", "X-Request-Id: mine", "--data-binary", "@-"]
            problem, head = run("curl", *flags, f"{proxy.url}/v1/solve", input=body).stdout.decode().splitlines()
            assert (json.loads(problem)["code"], head) == (code, f"{status} application/problem+json mine *")


def test_many_kinds_of_task_leave_the_service_hardly_larger_than_a_few():
    def resident_bytes_after(kinds):
        for problem, max_moves in kinds:
            task = {"problem": problem, "max_moves": max_moves, "seed": 0, "generator": 3, "count": 0}
            task["boards"] = [" ".join(BOARD), "##### #ROB# #####"]
            assert fetch(f"{server.url}/v1/grade", {"task": task, "outputs": ["7", "8"]})["score"] == 0
        return 1024 * int(run("ps", "-o", "rss=", "-p", server.pid).stdout)

    kinds = [(problem, max_moves) for problem in PROBLEMS for max_moves in range(1, 61)]
    with serving() as server:
        few = resident_bytes_after(kinds[:10])
        growth = resident_bytes_after(kinds[10:]) - few
    print(f"240 kinds of task take {growth / 1e6:.1f} MB more than 10")
    assert growth < 25e6


def test_the_deployment_files_fit_their_schemas():
    for name, resources in [("kubernetes.yaml", 4), ("kubernetes-judge.yaml", 3)]:
        checked = run("kubernetes-validate", "--strict", ROOT / "deploy" / name).stdout
        assert checked.count("passed for resource") == resources, checked
        assert "optional: true" not in (ROOT / "deploy" / name).read_text(), (
            "a missing Secret must not open the service"
        )
    run("check-jsonschema", "--builtin-schema", "vendor.compose-spec", ROOT / "deploy/compose.yaml")
