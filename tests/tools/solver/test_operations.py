"""Metrics, replicas and the deployment files."""

import json
import threading
import urllib.error
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import BOARD, ROOT, eventually, fetch, nginx, run, serving, started


def test_promtool_accepts_the_metrics(url):
    fetch(f"{url}/v1/solve", {"board": BOARD})
    with pytest.raises(urllib.error.HTTPError):
        fetch(f"{url}/nowhere")
    metrics = fetch(f"{url}/metrics")
    assert 'marble_requests_total{route="/v1/solve",status="200"} 1' in metrics
    run("promtool", "check", "metrics", input=metrics)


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


def test_nginx_lets_a_class_submit_at_once_and_stops_a_flood_but_no_solve(tmp_path):
    with serving() as service, nginx(tmp_path, [service]) as proxy:
        refusals = []
        for _ in range(300):
            with pytest.raises(urllib.error.HTTPError) as refusal:
                fetch(f"{proxy.url}/v1/submit", {})
            refusals.append(
                (json.load(refusal.value)["code"], refusal.value.code, refusal.value.headers["Retry-After"])
            )
            assert fetch(f"{proxy.url}/v1/solve", {"board": BOARD})["moves"] == "RURD"
        assert fetch(f"{proxy.url}/v1/languages") == {"languages": []}
    # This service runs no code, so its own refusal shows that a submission got through.
    assert set(refusals[:100]) == {("run_code_disabled", 403, None)}
    assert ("rate_limited", 429, "5") in refusals


def test_the_deployment_files_fit_their_schemas():
    for name, resources in [("kubernetes.yaml", 4), ("kubernetes-judge.yaml", 3)]:
        checked = run("kubernetes-validate", "--strict", ROOT / "deploy" / name).stdout
        assert checked.count("passed for resource") == resources, checked
        assert "optional: true" not in (ROOT / "deploy" / name).read_text(), (
            "a missing Secret must not open the service"
        )
    run("check-jsonschema", "--builtin-schema", "vendor.compose-spec", ROOT / "deploy/compose.yaml")
