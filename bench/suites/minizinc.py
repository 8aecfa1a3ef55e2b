"""The same counts from MiniZinc and from loshu's own language, on one thread each."""

import os
import subprocess

from measure import BenchError, expect, measure
from programs import PEERS, SCRATCH, Bench, installed, method, prepare
from puzzles import puzzle
from suites.counting import WORK
from tables import ratio, table


def run(bench: Bench) -> str:
    """Leaves out MiniZinc's compile time, but not the reading of its FlatZinc."""
    minizinc, flat = installed("minizinc", "apt install minizinc"), SCRATCH / "own.fzn"
    private_home = os.environ | {"HOME": str(SCRATCH)}
    subprocess.run([bench.loshu, "flatzinc", "--install"], env=private_home, capture_output=True, check=True)
    solver = SCRATCH / ".minizinc" / "solvers" / "loshu.msc"
    rows = []
    for title, name, n in [*WORK, ("Magic squares, 5×5", "magic", 5)]:
        model = PEERS / "minizinc" / f"{name}.mzn"
        prepare([minizinc, "-c", "--solver", solver, "--no-output-ozn", model, "-D", f"n={n}", "-o", flat])
        own = bench.count(puzzle(name, n))
        foreign = measure([bench.loshu, "count", flat, "--threads", "1", "--stats"], 120 * bench.patience)
        if not own.finished or not foreign.finished:
            raise BenchError(f"{title}: loshu did not finish")
        expect(f"{title}: MiniZinc beside loshu's language", foreign.stdout, own.stdout)
        rows.append([title, f"{int(own.stdout):,}", ratio(foreign, own), method(foreign)])
    return table(["Puzzle", "Solutions:", "Of its own language's time:", "Method"], rows)
