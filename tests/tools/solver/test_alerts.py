"""The shipped alerts and the manual's scrape, with real Prometheus."""

import re
import shutil
import subprocess
import urllib.error
from urllib.parse import urlencode

import pytest
import yaml
from support import ROOT, eventually, fetch, free_port, run, serving


def test_each_alert_has_a_test_that_passes():
    run("promtool", "test", "rules", ROOT / "deploy/alerts.test.yml")
    (group,) = yaml.safe_load((ROOT / "deploy/alerts.yml").read_text())["groups"]
    tests = yaml.safe_load((ROOT / "deploy/alerts.test.yml").read_text())["tests"]
    assert [rule["alert"] for rule in group["rules"]] == [test["alert_rule_test"][-1]["alertname"] for test in tests]


def test_the_manuals_scrape_sees_a_first_burst_of_errors(tmp_path):
    (tmp_path / "marble-token").write_text("scraper\n")
    (tmp_path / "tokens").write_text("prometheus scraper\ncaller other\n")
    shutil.copy(ROOT / "deploy/alerts.yml", tmp_path)
    manual = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/operations.md").read_text(), re.DOTALL)[1]
    address = f"127.0.0.1:{free_port()}"

    def query(expression):
        return fetch(f"http://{address}/api/v1/query?{urlencode({'query': expression})}")["data"]["result"]

    with serving("--token-file", tmp_path / "tokens", "--deadline-ms", 1) as service:
        settings = manual.replace("localhost:8080", f"127.0.0.1:{service.port}")
        (tmp_path / "prometheus.yml").write_text(settings + "global: {scrape_interval: 1s, evaluation_interval: 1s}")
        flags = ["--config.file=prometheus.yml", "--storage.tsdb.path=data", f"--web.listen-address={address}"]
        with subprocess.Popen(["prometheus", *flags], cwd=tmp_path, stderr=subprocess.DEVNULL) as prometheus:
            try:
                eventually(lambda: query("marble_errors_total == 0"))
                assert query("ALERTS{alertstate='firing'}") == []
                for _ in range(12):
                    with pytest.raises(urllib.error.HTTPError, match="503"):
                        fetch(f"{service.url}/v1/generate", {"min_moves": 200}, {"Authorization": "Bearer other"})
                (alert,) = eventually(lambda: query("ALERTS{alertstate='firing'}"))
                assert alert["metric"]["alertname"] == "MarbleShedsWork"
            finally:
                prometheus.terminate()
