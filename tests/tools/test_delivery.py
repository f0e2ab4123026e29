"""The ways in which people get the product: an image, a git URL and a crate."""

import json
import os
import tarfile

import pytest
from support import BOARD, ROOT, fetch, free_port, run, serving, started


def assert_serves_pages_and_solves(url):
    assert "Marble Escape" in fetch(url) and "enqueue" in fetch(f"{url}/assets/main.js")
    assert "SwaggerUIBundle" in fetch(f"{url}/assets/swagger-ui-bundle.js")
    assert fetch(f"{url}/v1/solve", {"board": BOARD})["moves"] == "RURD"


def test_the_image_is_small_and_works_locked_down():
    """`.ci/run` builds it first."""
    (image,) = json.loads(run("podman", "image", "inspect", "marble-escape").stdout)
    print(f"{image['Size'] / 1e6:.1f} MB")
    assert image["Size"] < 15e6 and image["User"] == "65532:65532"
    port = free_port()
    name, podman = f"marble-escape-{port}", ["podman", "--runtime", "runc"]
    # The health check is run by hand, since its timer needs systemd. The limits let podman run in a container.
    flags = "--rm --no-healthcheck --ulimit nofile=4096:4096 --ulimit nproc=1024:1024 --network host --read-only --cap-drop all"
    settings = ["--env", "MARBLE_HOST=127.0.0.1", "--env", f"PORT={port}"]
    with started([*podman, "run", "--name", name, *flags.split(), *settings, "marble-escape"], port) as container:
        assert_serves_pages_and_solves(container.url)
        run(*podman, "exec", name, *image["Healthcheck"]["Test"][1:])
    assert container.returncode == 0


@pytest.mark.parametrize("source", ["git", "crate"])
def test_an_installed_binary_needs_no_checkout(source, tmp_path):
    env = os.environ | {"CARGO_TARGET_DIR": str(ROOT / "target/install")}
    origin = ["--git", ROOT.as_uri()]
    if source == "crate":
        run("cargo", "package", "--locked", "--allow-dirty", "--no-verify", "--target-dir", tmp_path, cwd=ROOT)
        (crate,) = tmp_path.glob("package/*.crate")
        with tarfile.open(crate) as archive:
            archive.extractall(tmp_path)
        origin = ["--path", tmp_path / crate.stem]
    run("cargo", "install", "--debug", "--locked", "--root", tmp_path, *origin, cwd=tmp_path, env=env)
    with serving(binary=tmp_path / "bin/marble-escape", cwd=tmp_path) as server:
        assert_serves_pages_and_solves(server.url)
