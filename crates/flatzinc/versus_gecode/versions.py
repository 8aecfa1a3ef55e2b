"""What must hold with each version of MiniZinc's compiler."""

import json
import os
import shlex
import subprocess
from pathlib import Path

from answers import Command, expect

RECENT = Path(__file__).resolve().parent.parent / "recent_minizinc"
VERSIONS = ["installed", "2.8", "2.9", "2.10"]

NAMES = """
enum Colour = {Red, Green};
int: n = 2;
var 0..35: hens; var 1..3: p; var 1..3: q; var 1..9: '甲';
array[1..n, 0..1] of var 1..4: g; array[0..1] of var 1..2: k; var set of {2, 5}: s;
constraint hens = 23 /\\ p = q /\\ p * '甲' = 21 /\\ k[0] = 2 /\\ k[1] = 1 /\\ card(s) = 1 /\\ 5 in s;
constraint g[1, 0] = 1 /\\ g[1, 1] * g[2, 0] * g[2, 1] = 24 /\\ g[1, 1] < g[2, 0] /\\ g[2, 0] < g[2, 1];
"""
CELLS = {"hens": 23, "p": 3, "q": 3, "甲": 7, "2 in s": 0, "5 in s": 1}
CELLS |= {"g[1, 0]": 1, "g[1, 1]": 2, "g[2, 0]": 3, "g[2, 1]": 4, "k[0]": 2, "k[1]": 1}
SETTINGS = "int: a :: add_to_output = 1; int: b; enum E = {A}; var 1..a: x :: add_to_output;"
SETTINGS += "var 1..b: y :: add_to_output; var E: e :: add_to_output;"
NEGATED = 'include "globals.mzn"; array[1..4] of var 0..2: x; constraint not sliding_sum(2, 3, 3, x);'
# Models with optional variables, and their numbers of solutions.
OPTIONALS = {
    "var opt bool: b;": 3,
    "var opt bool: b; constraint absent(b);": 1,
    "opt bool: p = <>; var 1..5: x; var opt bool: b; constraint occurs(b) = (x > 3); output [show([p, b])];": 3,
    "array[1..2, 0..1] of var opt bool: b; var opt 0..1: x;": 3**5,
    "array[1..10] of var opt bool: b; var opt bool: e; constraint e = b[1];": 3**10,
    "var opt bool: a; var opt bool: b :: add_to_output = not a;": 3,
    "mzn_absent_zero = false; var opt 1..3: x;": 4,
}
RECORDS = "array[1..2] of var record(opt bool: a, tuple(1..2, opt bool): t): r;"


def check(loshu: Path, home: Path, version: str) -> None:
    folder = home / version
    folder.mkdir()
    if version != "installed":
        command = shlex.join(["node", f"{RECENT}/minizinc.cjs", f"{RECENT}/node_modules/minizinc-{version}"])
        (folder / "minizinc").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / "minizinc").chmod(0o755)
    environment = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}

    def run(name: str, model: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        (folder / "model.mzn").write_text(model, encoding="utf-8")
        command: Command = [loshu, name, "model.mzn", *arguments]
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", check=False)

    solved = run("solve", NAMES, "--format", "json")
    expect(f"{version}: no warning of our own making", solved.stderr, "")
    expect(f"{version}: names", list(json.loads(solved.stdout)["cells"].items()), list(CELLS.items()))
    (folder / "data.json").write_text('{"b": 1}')
    counted = run("count", SETTINGS, "data.json", "--set", "a=2", "--set", "b=3", "--set", "E={A, B, C, D, F}")
    expect(f"{version}: --set", (counted.stdout, counted.stderr), (f"{2 * 3 * 5}\n", ""))
    listed = run("list", NEGATED, "--format", "line").stdout.splitlines()
    windows = [(sum(row[:3]), sum(row[1:])) for row in ([*map(int, line.split())] for line in listed)]
    expect(f"{version}: a negated sliding_sum", (len(listed), any({*it} <= {2, 3} for it in windows)), (58, False))
    warned = run("count", "var 1..2: x; constraint x = 1 \\/ [1, 2][3] = x;")
    expect(f"{version}: warnings", (warned.stdout, "undefined result" in warned.stderr), ("1\n", True))
    for model, count in (OPTIONALS | ({} if version == "installed" else {RECORDS: 18**2})).items():
        listed = run("list", model, "--format", "line").stdout.splitlines()
        expect(f"{version}: {model}", (run("count", model).stdout, len(set(listed))), (f"{count}\n", count))
    shards = "".join(run("count", NEGATED, "--shard", f"{number}/2").stdout for number in (1, 2))
    merged = subprocess.run([loshu, "merge", "-"], input=shards, capture_output=True, text=True, check=False)
    expect(f"{version}: shards", merged.stdout, "58\n")
    resumed = [run("count", NEGATED, "--checkpoint", "saved.json").stdout for _ in range(2)]
    expect(f"{version}: a checkpoint", resumed, ["58\n"] * 2)
