"""The shipped manifests, on a real cluster with the real images. `.ci/run cluster` starts one and runs this."""

import collections
import contextlib
import http.client
import json
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]
SOLVE = {"board": "####### #B..#.# #.#...# #R..#O# #######"}
# The load is bounded, whatever else goes wrong.
MAX_REQUESTS_OF_A_CLIENT = 20_000
PAUSE_BETWEEN_REQUESTS = 0.01


def kubectl(*words, text=None):
    command = ["kubectl", "--namespace", "marbles", *words]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0 and "Warning" not in done.stderr, done.stderr
    return done.stdout


def set_tokens(text):
    secret = kubectl(
        "create", "secret", "generic", "marble-escape", f"--from-literal=token={text}", "--dry-run=client", "-o", "yaml"
    )
    kubectl("apply", "-f", "-", text=secret)
    # A change to a pod makes the kubelet look at its volumes now, and not in a minute or two.
    kubectl("annotate", "pods", "--all", "--overwrite", f"tokens-changed={time.time()}")


def deploy(name, manifest):
    """The Service's address. Only the requests for CPU and memory are lowered, to fit one small node."""
    documents = list(yaml.safe_load_all((ROOT / "deploy" / manifest).read_text()))
    (container,) = documents[0]["spec"]["template"]["spec"]["containers"]
    container["resources"]["requests"] = {"cpu": "50m", "memory": "64Mi"}
    documents[0]["spec"]["replicas"] = 2
    kubectl("apply", "-f", "-", text=yaml.safe_dump_all(documents))
    kubectl("rollout", "status", f"deployment/{name}", "--timeout=240s")
    address = kubectl("get", "service", name, "-o", "jsonpath={.spec.clusterIP}")
    until(lambda: status(address, "old") == 200)
    return address


def post(connection, token, path="/v1/solve", body=SOLVE):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    connection.request("POST", path, json.dumps(body), headers)
    reply = connection.getresponse()
    return reply.status, json.load(reply)


def connect(address, timeout=10):
    return contextlib.closing(http.client.HTTPConnection(address, timeout=timeout))


def status(address, token):
    with connect(address) as connection:
        return post(connection, token)[0]


def until(is_so):
    deadline = time.monotonic() + 180
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if is_so():
                return
        time.sleep(0.5)
    raise AssertionError("it never happened")


def pods():
    items = json.loads(kubectl("get", "pods", "-l", "app=marble-escape", "-o", "json"))["items"]
    return {pod["metadata"]["name"]: pod["status"] for pod in items}


@contextlib.contextmanager
def steady_load(address, token):
    """Four clients that keep their connections and four that do not. None tries again, and none may fail."""
    stop = threading.Event()

    def client(keeps_alive):
        answers = collections.Counter()
        with connect(address) as connection:
            while not stop.wait(PAUSE_BETWEEN_REQUESTS) and answers.total() < MAX_REQUESTS_OF_A_CLIENT:
                code, reply = post(connection, token)
                answers["kept alive" if keeps_alive else "fresh", code, reply.get("moves")] += 1
                if not keeps_alive:
                    connection.close()
        return answers

    with ThreadPoolExecutor(8) as pool:
        clients = [pool.submit(client, keeps_alive) for keeps_alive in [True, False] * 4]
        try:
            yield
        finally:
            stop.set()
    answers = sum((one.result() for one in clients), collections.Counter())
    print(dict(answers))
    assert answers.keys() == {("kept alive", 200, "RURD"), ("fresh", 200, "RURD")}


@pytest.fixture(scope="module")
def solver():
    kubectl("create", "namespace", "marbles")
    kubectl("label", "namespace", "marbles", "pod-security.kubernetes.io/enforce=restricted")
    set_tokens("old")
    return deploy("marble-escape", "kubernetes.yaml")


def test_a_rolling_restart_loses_no_request(solver):
    before = pods()
    with steady_load(solver, "old"):
        kubectl("rollout", "restart", "deployment/marble-escape")
        kubectl("rollout", "status", "deployment/marble-escape", "--timeout=240s")
        until(lambda: not pods().keys() & before.keys())


@pytest.mark.usefixtures("solver")
def test_the_judge_grades_python_in_its_sandbox():
    judge = deploy("marble-escape-judge", "kubernetes-judge.yaml")
    source = (ROOT / "tests/submissions/wrong/visited_red_only.py").read_text()
    submission = {"task": {"problem": 15644, "count": 20, "seed": 0}, "language": "python3", "source": source}
    with connect(judge, timeout=200) as connection:
        code, grade = post(connection, "old", "/v1/submit", submission)
    assert (code, grade.get("verdict"), grade.get("sandboxed")) == (200, "wrong_answer", True), grade
    assert 0 < grade["passed"] < 20


def test_a_changed_secret_takes_effect_with_no_restart(solver):
    before = pods()
    replicas = [f"{pod['podIP']}:8080" for pod in before.values()]
    with steady_load(solver, "old"):
        set_tokens("autumn old\nspring new")
        until(lambda: all(status(replica, "new") == 200 for replica in replicas))
    with steady_load(solver, "new"):
        set_tokens("spring new")
        until(lambda: all(status(replica, "old") == 401 for replica in replicas))
    after = pods()
    assert after.keys() == before.keys()
    assert [pod["containerStatuses"][0]["restartCount"] for pod in after.values()] == [0, 0]
