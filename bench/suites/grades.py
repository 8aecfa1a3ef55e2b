"""Imports puzzles from Simon Tatham's generators, checks their solutions, and sets our ratings beside their grades."""

import json
import os
import shutil
from collections import Counter
from collections.abc import Iterator
from statistics import mean
from typing import NamedTuple

from measure import expect, run_once
from programs import SCRATCH, Bench
from tables import table

COUNT = 10
# A title, the game, its parameters, and its grades with their letters, from the easiest.
WORK = [
    ("Keen 6×6", "keen", "6", "easy=e normal=n hard=h extreme=x unreasonable=u"),
    ("Towers 5×5", "towers", "5", "easy=e hard=h extreme=x unreasonable=u"),
    ("Unequal 5×5", "unequal", "5", "trivial=t easy=e tricky=k extreme=x recursive=r"),
    ("Adjacent 5×5", "unequal", "5a", "trivial=t easy=e tricky=k extreme=x"),
    ("Solo 9×9", "solo", "3x3", "trivial=t basic=b intermediate=i advanced=a extreme=e unreasonable=u"),
    ("Jigsaw 9×9", "solo", "9j", "trivial=t basic=b intermediate=i advanced=a"),
    ("Killer 9×9", "solo", "3x3k", "trivial=t basic=b intermediate=i"),
]
EASY_GRADES = {"trivial", "basic", "easy"}
LEVELS = ["easy", "medium", "patterns", "cases"]


class Grade(NamedTuple):
    level: str
    """For a hard puzzle, whether patterns are enough or it needs cases."""
    rating: int


def generator(game: str) -> str | None:
    return shutil.which(f"sgt-{game}", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


def generated(bench: Bench, game: str, parameters: str) -> Iterator[tuple[str, list[int]]]:
    """Game IDs with their generator's solutions, which it writes only into saved games."""
    options = ["--generate", str(COUNT), f"{parameters}#1", "--with-solutions", "--save", str(SCRATCH / "game")]
    made = run_once([generator(game) or game, *options], 120 * bench.patience)
    expect(f"sgt-{game} {parameters} finished", made.finished, True)
    for number in range(COUNT):
        lines = (SCRATCH / f"game{number}").read_text().splitlines()
        fields = {key.strip(): value for key, _, value in (line.split(":", 2) for line in lines)}
        values = fields["SOLVE"].removeprefix("S").replace(",", "")
        yield f"{fields['CPARAMS']}:{fields['DESC']}", [int(value) for value in values]


def graded(bench: Bench, game: str, game_id: str, solution: list[int]) -> Grade:
    text = run_once([bench.loshu, "import", game, game_id], 10 * bench.patience).stdout
    explained = run_once([bench.loshu, "explain", "-e", text, "--format", "json"], 60 * bench.patience)
    expect(f"{game_id}: explained in time", explained.finished, True)
    explanation = json.loads(explained.stdout)
    expect(f"{game_id}: the solutions", explanation["solutions"], [solution])
    if explanation["level"] != "hard":
        return Grade(explanation["level"], explanation["rating"])
    needs_cases = any(step["tactic"] in ("cases", "search") for step in explanation["steps"])
    return Grade("cases" if needs_cases else "patterns", explanation["rating"])


def run(bench: Bench) -> str:
    if not generator("keen"):
        return ""
    rows = []
    for title, game, size, grades in WORK:
        rating_before = 0.0
        for grade, letter in (pair.split("=") for pair in grades.split()):
            ours = [graded(bench, game, *puzzle) for puzzle in generated(bench, game, f"{size}d{letter}")]
            levels = Counter(each.level for each in ours)
            rating = mean(each.rating for each in ours)
            if grade in EASY_GRADES:
                expect(f"{title}, {grade}: 9 in 10 are easy", 10 * levels["easy"] >= 9 * COUNT, True)
            expect(f"{title}, {grade}: the rating rises", rating > rating_before, True)
            rating_before = rating
            rows.append([title, grade, *(str(levels[name] or "") for name in LEVELS), f"{rating:.0f}"])
    columns = ["Game", "Its grade", "Easy:", "Medium:", "Hard, by patterns:", "Hard, by cases:", "Mean rating:"]
    return table(columns, rows)
