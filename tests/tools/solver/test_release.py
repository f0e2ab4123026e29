"""What a release says of itself, in the files that are committed."""

import re

from support import ROOT, VERSION, run


def test_the_notices_name_every_crate_in_the_binary():
    flags = ["--locked", "--features", "otlp", "--edges", "normal", "--prefix", "none"]
    tree = run("cargo", "tree", *flags, cwd=ROOT).stdout
    crates = {f"{name} {version}" for name, version in re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE)}
    notices = (ROOT / "NOTICES.txt").read_text()
    named = {crate for line in re.findall(r"^==== (.*) \(", notices, re.MULTILINE) for crate in line.split(", ")}
    assert len(crates) > 100
    assert crates <= named, "run `.ci/run notices`"
    assert (ROOT / "src/server/page/vendor/licences.txt").read_text() in notices


def test_the_images_and_the_changelog_have_the_crates_version():
    assert f"ARG VERSION={VERSION}\n" in (ROOT / "Dockerfile").read_text()
    assert f"\n## {VERSION}\n" in (ROOT / "CHANGELOG.md").read_text()
    for manifest in ["kubernetes.yaml", "kubernetes-judge.yaml"]:
        assert re.findall(r"image: .*:(.*)", (ROOT / "deploy" / manifest).read_text()) == [VERSION]
