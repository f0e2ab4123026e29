"""Spans, as a collector gets them. Only the image's binary has the exporter."""

import socket
import urllib.error

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from support import BOARD, eventually, fetch, mock, run, serving

pytestmark = pytest.mark.slow

TRACE, PARENT = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"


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


def test_a_span_keeps_an_unknown_method_and_has_no_status_that_was_not_sent():
    spans = []
    with (
        mock(collector_of(spans)) as collector,
        serving(env={"OTEL_EXPORTER_OTLP_ENDPOINT": collector, "OTEL_BSP_SCHEDULE_DELAY": "50"}) as server,
    ):
        run("curl", "-s", "-X", "TILT", f"{server.url}/v1/solve")
        run("curl", "-s", "--max-time", 0.5, f"{server.url}/v1/generate?min_moves=90&count=999", code=28)
        (left,) = eventually(lambda: [span for span in spans if span.name == "GET /v1/generate"])
    (unknown,) = (attributes(span) for span in spans if span.name == "HTTP /v1/solve")
    assert (unknown["http.request.method"], unknown["http.request.method_original"]) == ("_OTHER", "TILT")
    assert "http.response.status_code" in unknown
    assert not attributes(left).keys() & {"http.response.status_code", "http.request.method_original"}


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
