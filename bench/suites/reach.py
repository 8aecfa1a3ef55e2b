"""How far loshu gets along published sequences, beside two general counters, each on one thread."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from measure import Run, expect, run_once
from programs import PEERS, ROOT, Bench, method
from tables import cpu, memory, table

SECONDS_A_TERM = 10
COUNTERS = ["Graphillion", "Ganak"]
TITLES = {
    "non-touching": "Non-touching grids",
    "A229430": "Two rows, no consecutive neighbours",
    "A096969": "Numbered paths in a grid",
    "A165134": "Knight's tours",
    "A076220": "Rows with coprime neighbours",
    "A103839": "Rows with prime sums",
    "A051252": "Prime rings",
    "A000341": "Pairs with prime sums",
    "A104429": "Splits into progressions",
    "A059525": "One connected piece",
    "A006506": "No two 1s side by side",
    "A068253": "Three-coloured grids",
    "A005130": "Alternating sign matrices",
    "A058527": "Balanced 0/1 grids",
    "A039622": "Square tableaux",
    "A000315": "Reduced Latin squares",
    "A000170": "Queens",
    "A008404": "Costas arrays",
    "A200720": "Magic stars",
    "A006717": "Semi-queens on a torus",
    "A252310": "A strip of sums, 7 wide",
    "A000571": "Score sequences",
}


def known_counts(puzzle: Path) -> dict[int, int]:
    """From the comments `# terms from N: …` and, if the count is a multiple of the term, `# times K`."""
    text = puzzle.read_text(encoding="utf-8")
    first, terms = re.findall(r"# terms from (\d+):(.*)", text)[0]
    factor = int(next(iter(re.findall(r"# times (\d+)", text)), 1))
    return {n: factor * int(term) for n, term in enumerate(terms.split(), int(first))}


def loshu(bench: Bench, puzzle: Path, n: int) -> Run:
    command = [str(bench.loshu), "count", str(puzzle), "--set", f"n={n}", "--threads", "1", "--stats"]
    return run_once(command, SECONDS_A_TERM * bench.patience, memory=True)


def peer(bench: Bench, name: str, sequence: str, n: int) -> Run:
    """Leaves out the time to start Python. It has no answer where the peer does not apply."""
    limit = SECONDS_A_TERM * bench.patience
    result = run_once([bench.peers_python, PEERS / "counters.py", name, sequence, str(n)], limit + 1)
    if not result.stdout:
        return Run(False, limit, limit)
    seconds, count = result.stdout.split()[-2:]
    return replace(result, finished=float(seconds) <= limit, cpu=float(seconds), stdout=count)


def furthest(what: str, known: dict[int, int], count: Callable[[int], Run]) -> tuple[str, Run | None]:
    """The last size before the first that takes too long, with its run."""
    reached: tuple[str, Run | None] = ("", None)
    for n, term in known.items():
        result = count(n)
        if not result.finished:
            break
        expect(f"{what}, n = {n}", int(result.stdout), term)
        reached = (f"{n}{'*' if n == max(known) else ''} in {cpu(result)}", result)
    return reached


def run(bench: Bench) -> str:
    rows = []
    for sequence, title in TITLES.items():
        puzzle = ROOT / "bench" / "sequences" / f"{sequence}.loshu"
        known = known_counts(puzzle)
        ours, last = furthest(title, known, partial(loshu, bench, puzzle))
        # Graphillion knows only the vertices that have edges, which a knight's on 3 by 3 do not all have.
        usual = {n: term for n, term in known.items() if n > 3}
        theirs = [furthest(f"{title}, {name}", usual, partial(peer, bench, name, sequence))[0] for name in COUNTERS]
        how = [memory(last), method(last)] if last else ["", ""]
        rows.append([title + f" ({sequence})" * sequence.startswith("A"), ours, *how, *theirs])
    return table(["Sequence", "loshu:", "Memory:", "Method", *(f"{name}:" for name in COUNTERS)], rows)
