"""Checks that nonograms from Simon Tatham's Pattern have one solution, beside CP-SAT with automata. One thread each."""

from measure import Run, expect, measure, run_once
from programs import PEERS, Bench
from tables import cpu, ratio, table

from .grades import generated, generator

SIZE = "25x25"


def loshu(bench: Bench, game_id: str, limit: float) -> tuple[Run, list[str]]:
    text = run_once([bench.loshu, "import", "pattern", game_id], limit).stdout
    result = measure([bench.loshu, "check", "-e", text, "--threads", "1", "--format", "line"], limit)
    return result, result.stdout.split()


def cp_sat(bench: Bench, game_id: str, limit: float) -> tuple[Run, list[str]]:
    """Leaves out the time to start Python and to build the model."""
    result = run_once([bench.peers_python, PEERS / "nonogram.py", game_id], limit + 10)
    if not result.finished:
        return Run(False, limit, limit), []
    seconds, *answer = result.stdout.split()
    return Run(True, float(seconds), float(seconds)), answer


def run(bench: Bench) -> str:
    if not generator("pattern"):
        return ""
    rows = []
    for number, (game_id, solution) in enumerate(generated(bench, "pattern", SIZE), 1):
        runs = []
        for solver in (loshu, cp_sat):
            result, answer = solver(bench, game_id, 10 * bench.patience)
            if result.finished:
                expect(f"{game_id}: the answer of {solver.__name__}", answer, ["unique", *map(str, solution)])
            runs.append(result)
        ours, theirs = runs
        rows.append([str(number), cpu(ours), cpu(theirs), ratio(theirs, ours)])
    return table(["Nonogram, 25×25", "loshu:", "CP-SAT:", "CP-SAT ÷ loshu:"], rows)
