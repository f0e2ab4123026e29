"""The ways in which people get the product: an archive, two images, a git URL and a crate. `.ci/run all` builds them."""

import contextlib
import json
import os
import tarfile

import pytest
from manual import comparable, examples
from programs import EXTENSIONS, GRADE, ids, right, submit, write, wrong
from support import BOARD, ROOT, VERSION, fetch, free_port, run, serving, started

pytestmark = pytest.mark.slow

PODMAN = ["podman", "--runtime", "runc"]
# The health check is run by hand, since its timer needs systemd. The limits let podman run in a container.
LOCKED_DOWN = "--rm --no-healthcheck --ulimit nofile=4096:4096 --ulimit nproc=1024:1024 --read-only --cap-drop all"
SCRATCH = ["--tmpfs", "/tmp:exec,size=2g,mode=1777"]


def assert_serves_pages_and_solves(url):
    assert "Marble Escape" in fetch(url) and "import" in fetch(f"{url}/assets/main.js")
    assert "SwaggerUIBundle" in fetch(f"{url}/assets/swagger-ui-bundle.js")
    assert fetch(f"{url}/v1/solve", {"board": BOARD})["moves"] == "RURD"


def assert_has_the_licences(folder):
    assert (folder / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    assert all(crate in (folder / "NOTICES.txt").read_text() for crate in ["matchit", "subtle", "encoding_rs"])
    assert "GNU C Library" in (folder / "glibc-copyright").read_text()
    assert "LESSER GENERAL PUBLIC LICENSE" in (folder / "LGPL-2.1").read_text()


def inspect(name):
    (image,) = json.loads(run("podman", "image", "inspect", name).stdout)
    print(f"{name}: {image['Size'] / 1e6:.1f} MB")
    assert image["User"] == "65532:65532"
    labels = {key.removeprefix("org.opencontainers.image."): value for key, value in image["Labels"].items()}
    assert labels.items() >= {"title": name, "version": VERSION, "licenses": "MIT"}.items()
    return image


@contextlib.contextmanager
def container_of(image, *flags):
    port = free_port()
    name = f"{image}-{port}"
    settings = ["--network", "host", "--env", "MARBLE_HOST=127.0.0.1", "--env", f"PORT={port}", *flags]
    with started([*PODMAN, "run", "--name", name, *LOCKED_DOWN.split(), *settings, image], port) as container:
        assert_serves_pages_and_solves(container.url)
        run(*PODMAN, "exec", name, *inspect(image)["Healthcheck"]["Test"][1:])
        yield container
    assert container.returncode == 0


def test_the_archive_serves_the_readmes_first_request(tmp_path):
    (archive,) = (ROOT / "target/dist").glob("*.tar.gz")
    (checksums,) = archive.parent.glob("*.sha256")
    assert archive.name in run("sha256sum", "--check", checksums, cwd=archive.parent).stdout
    run("tar", "-xf", archive, cwd=tmp_path)
    (folder,) = tmp_path.iterdir()

    binary = folder / "marble-escape"
    linked = run("ldd", binary, code=None)
    assert ".so" not in linked.stdout, linked.stdout
    command, shown = examples(ROOT / "README.md")[0]
    with serving(binary=binary, cwd=tmp_path) as server:
        assert_serves_pages_and_solves(server.url)
        printed = run("sh", "-c", command.replace("localhost:8080", f"127.0.0.1:{server.port}")).stdout
    assert json.loads(printed) == comparable(shown)

    assert_has_the_licences(folder)
    assert "generate" in (folder / "completions/marble-escape.bash").read_text()
    sbom = (folder / "sbom.cdx.json").read_text()
    assert {"axum", "matchit", "opentelemetry"} <= {part["name"] for part in json.loads(sbom)["components"]}
    assert str(ROOT) not in sbom


@pytest.mark.parametrize("image", ["marble-escape", "marble-escape-judge"])
def test_an_image_has_the_licences(image, tmp_path):
    container = run("podman", "create", image).stdout.strip()
    try:
        run("podman", "cp", f"{container}:/licenses", tmp_path)
    finally:
        run("podman", "rm", container)
    assert_has_the_licences(tmp_path / "licenses")


def test_the_image_is_small_and_works_locked_down():
    assert inspect("marble-escape")["Size"] < 16e6
    with container_of("marble-escape") as container:
        assert fetch(f"{container.url}/v1/languages") == {"languages": []}


def test_the_judge_image_runs_every_language_locked_down():
    with container_of("marble-escape-judge", *SCRATCH, "--env", "MARBLE_NO_TOKEN=1") as judge:
        assert sorted(ids(fetch(f"{judge.url}/v1/languages")["languages"])) == sorted(EXTENSIONS)
        for language, extension in EXTENSIONS.items():
            good, bad = (submit(judge.url, language, source(extension), count=15) for source in [right, wrong])
            assert (good["verdict"], good["sandboxed"]) == ("accepted", True), (language, good["message"])
            assert (bad["verdict"], ids(bad["likely_mistakes"])) == ("wrong_answer", ["limit_too_high"]), language
        recent = {
            "go": right("go") + "func init() { for range min(1, 2) {} }",
            "nodejs": "new Set().union(new Set());\n" + right("js"),
        }
        for language, source in recent.items():
            assert submit(judge.url, language, source, count=1)["verdict"] == "accepted", language


def test_the_judge_image_grades_a_class(tmp_path):
    write(tmp_path, {"a.cpp": right("cpp")}).chmod(0o755)
    flags = [*LOCKED_DOWN.split(), *SCRATCH, "--network", "none", "--volume", f"{tmp_path}:/class:ro"]
    run(*PODMAN, "run", *flags, "marble-escape-judge", *GRADE[1:], "/class")


@pytest.mark.parametrize("source", ["git", "crate"])
def test_an_installed_binary_needs_no_checkout(source, tmp_path):
    # The dependencies are those that `cargo test` has built.
    env = os.environ | {"CARGO_TARGET_DIR": str(ROOT / "target")}
    build = ["--debug", "--locked", "--config", "profile.dev.package.marble-escape.opt-level=0"]
    origin = ["--git", ROOT.as_uri()]
    if source == "crate":
        run("cargo", "package", "--locked", "--allow-dirty", "--no-verify", "--target-dir", tmp_path, cwd=ROOT)
        (crate,) = tmp_path.glob("package/*.crate")
        with tarfile.open(crate) as archive:
            archive.extractall(tmp_path)
        origin = ["--path", tmp_path / crate.stem]
    run("cargo", "install", *build, "--root", tmp_path, *origin, cwd=tmp_path, env=env)
    binary = tmp_path / "bin/marble-escape"
    with serving(binary=binary, cwd=tmp_path) as server:
        assert_serves_pages_and_solves(server.url)
    run(binary, *GRADE[1:], "a.c", cwd=write(tmp_path, {"a.c": right("c")}))
