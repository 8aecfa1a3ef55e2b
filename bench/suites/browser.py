"""The web page in Chromium beside the native program, and the size of its download."""

import gzip
import json
import os
import statistics
import sys
from collections.abc import Sequence

from clued import cells, stored
from measure import Command, Run, expect, measure
from programs import ROOT, Bench, installed, prepare
from puzzles import puzzle
from tables import rounded, table, wall

WEB = ROOT / "web"
FOUNDING = [
    ("Count the 4×4 magic squares", "magic"),
    ("九宫幻方", "nine-palaces"),
    ("方格填数", "grid-fill"),
    ("寒假作业", "homework"),
]
WORK = [("Magic squares, 5×5", "magic", 5), ("Queens, 16", "queens", 16), ("Prime rings, 30", "prime-ring", 30)]
SUDOKU = "numbers 1..9 repeat; grid 9; for house in rows + columns + boxes(3, 3): distinct(house)"
# How many of the killer's 36 cages are there once the new one is drawn.
KILLER_STAGES = [("partly drawn", 18), ("nearly finished", 34)]


def in_browser(bench: Bench, text: str, *, workers: int, runs: int, cage: Sequence[int] = ()) -> Run:
    """The median time from opening the puzzle, or from entering a `cage` (its sum, then its cells), to the answer."""
    limit = 120 * bench.patience
    command = [installed("node", "apt install nodejs"), "tools/stopwatch.js", text, str(workers), str(runs), str(limit)]
    results = json.loads(prepare([*command, *map(str, cage)], WEB))
    counts = {result["count"] for result in results}
    if None in counts:
        return Run(False, limit, limit)
    seconds = statistics.median(result["seconds"] for result in results)
    return Run(True, seconds, seconds, stdout="".join(f"{count.replace(',', '')}\n" for count in counts))


def race(bench: Bench, title: str, text: str, *, cores: int, runs: int) -> list[str]:
    native, page = bench.count(text, threads=cores), in_browser(bench, text, workers=cores, runs=runs)
    slowdown = "–"
    if native.finished and page.finished:
        expect(f"{title} in the browser", page.stdout, native.stdout)
        slowdown = f"{rounded(page.wall / native.wall)}×"
    return [title, str(cores), wall(page), slowdown]


def new_cage(bench: Bench, stage: str, drawn: int) -> list[str]:
    cages = stored("killer")[:drawn]
    rules = [SUDOKU, *(f"cage({cells(cage)}, {total})" for total, *cage in cages)]
    title = f"A 9×9 killer's possible values follow a new cage, {stage} (target 300 ms)"
    values: Command = [bench.loshu, "values", "-e", "\n".join(rules), "--threads", "1", "--format", "json"]
    native = measure(values, 60 * bench.patience)
    page = in_browser(bench, "\n".join(rules[:-1]), workers=1, runs=5, cage=cages[-1])
    slowdown = "–"
    if native.finished and page.finished:
        ranges = [json.loads(line)["ranges"] for line in native.stdout.splitlines()]
        undecided = sum(cell[0][0] != cell[-1][1] for cell in ranges)
        expect(f"{title}: cells with several values", page.stdout, f"{undecided}\n")
        slowdown = f"{rounded(page.wall / native.wall)}×"
    return [title, str(os.cpu_count()), wall(page), slowdown]


def download() -> str:
    """All that the page fetches. The manual and the licences are only linked to."""
    fetched = [file for file in (WEB / "dist").iterdir() if not file.name.startswith(("manual", "licences"))]
    files = [file.read_bytes() for file in fetched]
    packed = sum(len(gzip.compress(file, 6)) for file in files)
    return (
        f"The download is {packed / 1e6:.2f} MB from a host that uses gzip, else {sum(map(len, files)) / 1e6:.2f} MB."
    )


def run(bench: Bench) -> str:
    print("building the page", file=sys.stderr)
    prepare([WEB / "build"])
    rows = [race(bench, title, prepare([bench.loshu, "examples", name]), cores=1, runs=5) for title, name in FOUNDING]
    rows += [new_cage(bench, stage, drawn) for stage, drawn in KILLER_STAGES]
    for title, name, n in WORK:
        rows += [race(bench, title, puzzle(name, n), cores=cores, runs=1) for cores in sorted({1, os.cpu_count() or 1})]
    headings = ["Puzzle", "Cores:", "Browser:", "Of the command's time:"]
    return f"{table(headings, rows)}\n\n{download()}"
