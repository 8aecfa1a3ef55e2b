"""Inventing clues on all cores, beside the time that a setter should have to wait."""

import json
import shlex

from measure import expect, measure, run_once
from programs import Bench
from tables import cpu, duration, table, wall

COUNT = 10
KILLER = "sudoku --clues cage --max-givens 0 --keep-clues"
KAKURO = """numbers 1..9 repeat
grid:
  - - - - - - - -
  - ? ? - - ? ? ?
  - ? ? - ? ? ? ?
  - ? ? ? ? ? - -
  - - ? ? - ? ? -
  - - - ? ? ? ? ?
  - ? ? ? ? - ? ?
  - ? ? ? - - ? ?"""
SUGURU = """numbers 1..5 repeat; grid 7; for a, b in touching: a != b
clue region(cells) as region of 1..5: distinct(cells) and max(cells) <= len(cells)"""
# A title, the arguments, and the target in seconds.
WORK = [
    ("Killer sudokus, easy", f"{KILLER} --level easy", 30),
    ("Killer sudokus, medium", f"{KILLER} --level medium", 30),
    ("Killer sudokus, hard", f"{KILLER} --level hard", 30),
    ("Kakuros, 8×8", f"-e '{KAKURO}' --clues run --max-givens 0 --keep-clues", 10),
    ("Jigsaws, 9×9", "latin --set n=9 --clues region --sizes 9 --keep-clues", 20),
    ("Sugurus, 7×7", f"-e '{SUGURU}' --clues region --keep-clues", 20),
    ("KenKens, 6×6", "latin --set n=6 --clues plus,minus,times,divide --max-givens 0", 2),
    ("Skyscrapers, 7×7", "latin --set n=7 --clues skyscraper", 10),
]


def run(bench: Bench) -> str:
    rows = []
    for title, arguments, target in WORK:
        options = [*shlex.split(arguments), "--count", str(COUNT), "--format", "json"]
        made = measure([bench.loshu, "generate", *options], 2 * target * bench.patience)
        givens = "–"
        if made.finished:
            puzzles = [json.loads(line) for line in made.stdout.splitlines()]
            texts = {puzzle["text"] for puzzle in puzzles}
            counts = [run_once([bench.loshu, "count", "-e", text], 60 * bench.patience).stdout for text in texts]
            expect(f"{title}: the numbers of solutions", counts, ["1\n"] * COUNT)
            givens = f"{sum(given is not None for puzzle in puzzles for given in puzzle['givens']) / COUNT:.1f}"
        rows.append([title, str(COUNT), wall(made), duration(target), cpu(made), givens])
    return table(["Puzzles", "How many:", "Time:", "Target:", "CPU time:", "Mean givens:"], rows)
