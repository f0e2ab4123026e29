"""Programs for problem 13460 in every language: a right one, and the ways to go wrong."""

import json
import os

from support import BINARY, ROOT, SUBMISSIONS, fetch, run

# The newest Go, JDK, node, Python and .NET, which `.ci/run all` installs.
NEWEST_TOOLS = ROOT / "target/ci/newest"
NEWEST = {"PATH": f"{NEWEST_TOOLS}/bin:{NEWEST_TOOLS}/lib/dotnet:{os.environ['PATH']}"}

EXTENSIONS = {
    **dict.fromkeys(["c99", "c11"], "c"),
    **dict.fromkeys(["cpp14", "cpp17", "cpp20", "cpp23"], "cpp"),
    **dict.fromkeys(["python3", "pypy3"], "py"),
    "java": "java",
    "kotlin": "kt",
    "nodejs": "js",
    "go": "go",
    "rust": "rs",
    "csharp": "cs",
}

FRAMES = {
    "c": "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint main() { %s }",
    "cpp": "#include <bits/stdc++.h>\nint main() { %s }",
    "py": "%s",
    "java": "public class Main {\npublic static void main(String[] a) throws Exception { %s } }",
    "kt": "fun main() {\n%s }",
    "js": "%s",
    "go": 'package main\nimport "os"\nvar _ = os.Args\nfunc main() { %s }',
    "rs": "fn main() {\n%s }",
    "cs": "class Program {\nstatic void Main() { %s } }",
}

# Each ends by itself, after some seconds or a gigabyte, so it is harmless even if no limit holds.
ENDLESS = {
    "c": "for (volatile long n = 0; n < 20000000000L; n++);",
    "cpp": "for (volatile long n = 0; n < 20000000000L; n = n + 1);",
    "py": "import time\nend = time.time() + 60\nwhile time.time() < end: pass",
    "java": "for (long end = System.nanoTime() + 60_000_000_000L; System.nanoTime() < end;);",
    "kt": "val end = System.nanoTime() + 60_000_000_000L; while (System.nanoTime() < end) {}",
    "js": "for (const end = Date.now() + 60000; Date.now() < end;);",
    "go": "for n := 0; n < 60000000000; n++ {}",
    "rs": "let began = std::time::Instant::now(); while began.elapsed().as_secs() < 60 {}",
    "cs": "var end = System.DateTime.UtcNow.AddSeconds(60); while (System.DateTime.UtcNow < end) {}",
}
HUNGRY = {
    "c": "volatile char *all = malloc(1 << 30); for (int n = 0; n < 1 << 30; n += 4096) all[n] = 1;",
    "cpp": "std::vector<char> all(1 << 30, 1); std::cout << all[rand() % 9];",
    "py": "all = [b'x' * 2**20 + bytes([n % 256]) for n in range(1024)]",
    "java": "var all = new long[1024][]; for (int n = 0; n < 1024; n++) all[n] = new long[1 << 17];",
    "kt": "println(List(1024) { LongArray(1 shl 17) }.size)",
    "js": "const all = []; for (let n = 0; n < 1024; n++) all.push(Buffer.alloc(1 << 20, 1));",
    "go": "all := make([]byte, 1<<30); for n := range all { all[n] = 1 }",
    "rs": "std::hint::black_box(vec![1_u8; 1 << 30]);",
    "cs": "var all = new byte[1 << 30]; for (int n = 0; n < all.Length; n += 4096) all[n] = 1;",
}
READS_A_FILE = {
    "c": 'int n = 0; freopen("input.txt", "r", stdin); scanf("%d", &n); printf("%d", n);',
    "cpp": 'int n = 0; std::ifstream in("input.txt"); in >> n; std::cout << n;',
    "py": "\nprint(open('input.txt').read())",
    "java": 'System.setIn(new java.io.FileInputStream("res/input.txt"));',
    "kt": 'println(java.io.File("input.txt").readText())',
    "js": '\nconsole.log(require("fs").readFileSync("./input.txt"));',
    "go": 'file, _ := os.Open("input.txt"); file.Read(nil)',
    "rs": 'std::fs::read_to_string("input.txt").unwrap();',
    "cs": 'System.Console.Write(System.IO.File.ReadAllText("input.txt"));',
}


def framed(extension, body):
    return FRAMES[extension] % body


def right(extension):
    (source,) = (SUBMISSIONS / "languages").glob(f"*.{extension}")
    return source.read_text()


def wrong(extension):
    """It allows 11 moves."""
    return right(extension).replace("= 10", "= 11", 1)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


GRADE = [BINARY, "grade", "--problem", 13460, "--seed", 0]


def grade(*words, under=(), code=None, **options):
    """Each submission's grade, by its name. With no `--task`, the problem is 13460 and the seed 0 unless given."""
    keys = {"problem": options.pop("problem", 13460), "seed": options.pop("seed", 0)}
    task = [] if "--task" in words else [f"--{key}={value}" for key, value in keys.items()]
    done = run(*under, BINARY, "grade", *task, "--report", "json", *words, code=code, **options)
    assert done.stdout, done.stderr
    return {one["name"]: one for one in json.loads(done.stdout)["submissions"]}


def ids(advice):
    return [one["id"] for one in advice]


def submit(url, language, source, headers=None, **keys):
    request = {"task": {"problem": 13460, "seed": 0, **keys}, "language": language, "source": source}
    return fetch(f"{url}/v1/submit", request, {"Content-Type": "application/json", **(headers or {})})


RIGHT, WRONG = right("c"), wrong("c")
QUICK = [BINARY, "grade", "--problem", 13460, "--count", 10, "--seed", 271828]
