"""Two threads beside one, on counts of one second and more."""

from concurrent.futures import ThreadPoolExecutor

from measure import Run, expect
from programs import Bench, method
from puzzles import puzzle
from tables import table

WORK = [
    ("Magic squares, 5×5", "magic", 5),
    ("Queens, 16", "queens", 16),
    ("Queens, 17", "queens", 17),
    ("Costas arrays, 15", "costas", 15),
    ("Prime rings, 30", "prime-ring", 30),
]


def side_by_side(bench: Bench, text: str) -> Run:
    """The slower of two separate counts that run at once, which shows what the second core is worth."""
    with ThreadPoolExecutor(2) as pool:
        return max(pool.map(lambda _: bench.count(text, threads=1), range(2)), key=lambda run: run.wall)


def run(bench: Bench) -> str:
    rows = []
    for title, name, n in WORK:
        one, two = (bench.count(puzzle(name, n), threads=threads) for threads in (1, 2))
        pair = side_by_side(bench, puzzle(name, n))
        speed_ups = ["–", "–"]
        if one.finished and two.finished and pair.finished:
            expect(f"{title} on two threads", two.stdout, one.stdout)
            speed_ups = [f"{one.wall / two.wall:.2f}×", f"{2 * one.wall / pair.wall:.2f}×"]
        rows.append([title, *speed_ups, method(two)])
    return table(["Puzzle", "Two threads:", "Two separate runs:", "Method"], rows)
