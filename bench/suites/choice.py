"""The automatic choice of a method beside the best forced one, along the sequences, on one thread."""

import statistics
from pathlib import Path

from measure import Run, expect, run_once
from programs import ROOT, Bench, method
from suites.reach import TITLES, known_counts
from tables import ratio, rounded, table

METHODS = ["planned", "dynamic", "diagrams", "memo-cell", "memo-value", "memo-path", "memo-cover", "memo-line"]
SECONDS = 30
# Each takes about a second, or is a size at which estimates mislead.
SIZES = {
    "non-touching": 7,
    "A229430": 60,
    "A096969": 10,
    "A165134": 6,
    "A076220": 25,
    "A103839": 25,
    "A051252": 15,
    "A000341": 27,
    "A104429": 12,
    "A059525": 11,
    "A006506": 20,
    "A068253": 14,
    "A005130": 17,
    "A058527": 9,
    "A039622": 11,
    "A000315": 8,
    "A000170": 16,
    "A008404": 14,
    "A200720": 12,
    "A006717": 7,
    "A252310": 20,
    "A000571": 28,
}


def count(bench: Bench, puzzle: Path, limit: float, *options: str) -> Run:
    size = f"n={SIZES[puzzle.stem]}"
    return run_once([bench.loshu, "count", puzzle, "--set", size, "--threads", "1", "--stats", *options], limit)


def best_forced(bench: Bench, puzzle: Path, automatic: Run) -> Run:
    """Each method has as long as the best before it took, and the first a little longer than the automatic choice."""
    best = Run(False, 1.5 * automatic.wall, 1.5 * automatic.cpu)
    chosen = method(automatic).split(", ")
    for name in sorted(METHODS, key=lambda name: name not in chosen):
        forced = count(bench, puzzle, best.wall, "--method", name)
        # A method that does not apply leaves the choice to the engine.
        if forced.finished and method(forced) == name:
            if automatic.finished:
                expect(f"{puzzle.stem} by {name}", forced.stdout, automatic.stdout)
            best = forced
    return best


def run(bench: Bench) -> str:
    rows = []
    losses = []
    for sequence, n in SIZES.items():
        puzzle = ROOT / "bench" / "sequences" / f"{sequence}.loshu"
        automatic = count(bench, puzzle, SECONDS * bench.patience)
        if automatic.finished and (term := known_counts(puzzle).get(n)) is not None:
            expect(sequence, int(automatic.stdout), term)
        best = best_forced(bench, puzzle, automatic)
        losses.append(automatic.cpu / best.cpu)
        rows.append([TITLES[sequence], str(n), method(automatic), method(best), ratio(automatic, best)])
    rows.append(["Geometric mean", "", "", "", f"**{rounded(statistics.geometric_mean(losses))}×**"])
    return table(["Sequence", "n:", "Automatic", "Best forced", "Of that one's time:"], rows)
