"""Clients that are generated from the OpenAPI document, calling every route."""

import importlib
import json
import os
import re

import openapi_generator_cli
import pytest
import yaml
from support import BOARD, ROOT, fetch, run, serving

pytestmark = pytest.mark.slow

SPECIFICATION = yaml.safe_load((ROOT / "openapi.yaml").read_text())
JAR = os.path.join(os.path.dirname(openapi_generator_cli.__file__), "openapi-generator.jar")


def operations():
    """Each one's tag, id, request type, and its example body or query."""
    for path in SPECIFICATION["paths"].values():
        for operation in path.values():
            body = operation.get("requestBody", {}).get("content", {}).get("application/json")
            kind = body and body["schema"]["$ref"].split("/")[-1]
            query = {field["name"]: field["example"] for field in operation.get("parameters", []) if field["required"]}
            yield operation["tags"][0], operation["operationId"], kind, body["example"] if body else query


def assert_all_answered(replies):
    assert replies.keys() == {name for _, name, _, _ in operations()}
    for name, words in {
        "solve": "RURD",
        "get_solve": "RURD",
        "solve_svg": "RURD",
        "solve_batch": "invalid_board",
        "analyze": "in_play",
        "analyze_batch": "graph",
        "replay_batch": "in_play",
        "get_generate": "boards",
        "verify_batch": "accepted",
        "grade": "time_limit",
        "grade_batch": "time_limit",
        "submit": "wrong_answer",
        "languages": "python3",
        "mistakes": "limit_too_high",
    }.items():
        assert words in replies[name], name


def generate(language, folder):
    run("java", "-jar", JAR, "generate", "-g", language, "-i", ROOT / "openapi.yaml", "-o", folder)


@pytest.fixture(scope="module")
def judge():
    with serving("--run-code", "--no-token", env={"PATH": os.defpath}) as server:
        yield server.url


def python_request(model, example):
    """The generated `from_dict` cannot tell which choice a null entry is, so those are appended."""
    if "outputs" not in example:
        return model.from_dict(example)
    ran = [entry for entry in example["outputs"] if entry is not None]
    request = model.from_dict(example | {"outputs": ran})
    request.outputs.extend([None] * (len(example["outputs"]) - len(ran)))
    return request


def test_python(judge, tmp_path, monkeypatch):
    generate("python", tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    package = importlib.import_module("openapi_client")
    client = package.ApiClient(package.Configuration(judge))

    replies = {}
    for tag, name, kind, example in operations():
        call = getattr(getattr(package, f"{tag.title()}Api")(client), name)
        reply = call(python_request(getattr(package, kind), example)) if kind else call(**example)
        replies[name] = str(reply if name.endswith("_svg") else client.sanitize_for_serialization(reply))
    assert_all_answered(replies)

    for board in [" ".join(BOARD), [list(row) for row in BOARD]]:
        assert package.PuzzleApi(client).solve(package.SolveRequest.from_dict({"board": board})).moves == "RURD"


def test_openapi_python_client(judge, tmp_path, monkeypatch):
    flags = ["--meta", "none", "--fail-on-warning", "--output-path", tmp_path / "generated"]
    # It knows no picture type, so it is told to take those as bytes.
    (tmp_path / "config.json").write_text('{"content_type_overrides": {"image/svg+xml": "application/octet-stream"}}')
    flags += ["--config", tmp_path / "config.json"]
    run("openapi-python-client", "generate", "--path", ROOT / "openapi.yaml", *flags, cwd=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    client, models = importlib.import_module("generated").Client(judge), importlib.import_module("generated.models")

    replies = {}
    for tag, name, kind, example in operations():
        route = importlib.import_module(f"generated.api.{tag}.{name}")
        arguments = {"body": getattr(models, kind).from_dict(example)} if kind else example
        reply = route.sync_detailed(client=client, **arguments)
        assert reply.status_code == 200, name
        if hasattr(reply.parsed, "to_dict"):
            assert reply.parsed.to_dict() == json.loads(reply.content), name
        replies[name] = reply.content.decode()
    assert_all_answered(replies)

    solve = importlib.import_module("generated.api.puzzle.solve")
    solved = solve.sync(client=client, body=models.SolveRequest(board=BOARD, max_moves=10))
    assert (solved.moves, solved.steps[-1].red, solved.steps[-1].blue.col) == ("RURD", None, 3)


def test_typescript(judge, tmp_path):
    generate("typescript-fetch", tmp_path)
    lines = ['import * as api from "./index";', f'const settings = new api.Configuration({{ basePath: "{judge}" }});']
    lines += ["async function main() {", "const replies: Record<string, string> = {};"]
    for tag, name, kind, example in operations():
        method = re.sub(r"_(.)", lambda match: match[1].upper(), name)
        argument = json.dumps(example) if example else ""
        if kind:
            argument = f"{{ {kind[0].lower()}{kind[1:]}: api.{kind}FromJSON({argument}) }}"
        reply = f"(await new api.{tag.title()}Api(settings).{method}({argument}))"
        text = f"await {reply}.text()" if name.endswith("_svg") else f"JSON.stringify{reply}"
        lines.append(f"replies.{name} = {text};")
    (tmp_path / "main.ts").write_text("\n".join([*lines, "console.log(JSON.stringify(replies));", "}", "main();"]))

    run("tsc", "--strict", "--target", "es2022", "--module", "commonjs", "--outDir", "built", "main.ts", cwd=tmp_path)
    assert_all_answered(json.loads(run("node", "built/main.js", cwd=tmp_path).stdout))


def test_openapi_typescript_takes_every_example_as_it_is_written(judge, tmp_path):
    (tmp_path / "openapi.json").write_text(json.dumps(fetch(f"{judge}/openapi.json")))
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "node_modules").symlink_to(ROOT / ".ci/node_modules")
    run("openapi-typescript", "openapi.json", "--output", "api.d.ts", cwd=tmp_path)

    lines = [
        'import createClient from "openapi-fetch";',
        'import type { paths } from "./api.js";',
        f'const client = createClient<paths>({{ baseUrl: "{judge}" }});',
        "const replies: Record<string, unknown> = {};",
    ]
    routes = [(path, method) for path, methods in SPECIFICATION["paths"].items() for method in methods]
    for (path, method), (_, name, kind, example) in zip(routes, operations(), strict=True):
        options = {"body": example} if kind else {"params": {"query": example}} if example else {}
        call = f'client.{method.upper()}("{path}", {json.dumps(options | {"parseAs": "text"})})'
        lines.append(f"replies.{name} = (await {call}).data;")
    lines += [
        'const levels = await client.GET("/v1/generate", { params: { query: { min_moves: "2-3", graph: true } } });',
        "const next: number | undefined = levels.data?.boards[0].graph?.[0].next?.D;",
        'if (next === undefined) throw new Error("there is no graph");',
        f'const {{ data }} = await client.POST("/v1/solve", {{ body: {{ board: {json.dumps(BOARD)} }} }});',
        "// @ts-expect-error The statuses are a closed set.",
        'if (data?.status !== "solvd") console.log(JSON.stringify(replies));',
    ]
    (tmp_path / "main.ts").write_text("\n".join(lines))

    run("tsc", "--strict", "--target", "es2022", "--module", "nodenext", "main.ts", cwd=tmp_path)
    assert_all_answered(json.loads(run("node", "main.js", cwd=tmp_path).stdout))
