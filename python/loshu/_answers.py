"""The answers that are more than a number or a solution."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from ._solution import Solution

if TYPE_CHECKING:
    from ._puzzle import Puzzle

Status = Literal["none", "unique", "several"]
Level = Literal["easy", "medium", "hard"]


@dataclass(frozen=True)
class Verdict:
    """Whether a puzzle has exactly one solution. It is true only then."""

    status: Status
    solutions: tuple[Solution, ...]
    """None, the only one, or two that differ."""

    def __bool__(self) -> bool:
        return self.status == "unique"

    def __str__(self) -> str:
        return self.status


@dataclass(frozen=True)
class Estimate:
    """A count found by sampling, with a 99% interval from `low` to `high`."""

    value: int
    low: int
    high: int
    exact: bool
    """The count was finished instead, so that all three numbers are the same."""
    seconds_to_count: float
    """Roughly how long an exact count would take on one core."""
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Clue:
    """A clue of a generated puzzle. Its `cells` are indices in cell order, from 0."""

    kind: str
    cells: tuple[int, ...]
    label: str


@dataclass(frozen=True)
class Generated:
    """A puzzle that has exactly one solution.

    `givens` is the text that `with_givens` reads or, where clues were invented, that of the whole puzzle.
    """

    puzzle: Puzzle
    solution: Solution
    level: Level
    givens: str
    rating: int
    clues: tuple[Clue, ...]

    def __str__(self) -> str:
        return self.givens

    def _repr_svg_(self) -> str:
        return self.puzzle.to_svg()


def read_generated(puzzle: Puzzle, solution: Solution, text: str, as_json: str) -> Generated:
    # The solution's numbers may be too long for `int` to read.
    made = json.loads(as_json, parse_int=str)
    clues = tuple(Clue(clue["kind"], tuple(map(int, clue["cells"])), clue["label"]) for clue in made["clues"])
    return Generated(puzzle, solution, made["level"], text, int(made["rating"]), clues)


@dataclass(frozen=True)
class Step:
    """One step of an explanation. Only one at depth 0 states a fact; the others lie within a supposed case."""

    text: str
    tactic: str
    depth: int
    placed: dict[str, int]


@dataclass(frozen=True)
class Explanation:
    """How a person could solve a puzzle, or why it has no single solution. It prints as the command does."""

    status: Status
    level: Level | None
    rating: int | None
    """Orders puzzles within a level: 0 to 99 is easy, 100 to 199 medium and 200 to 299 hard."""
    steps: tuple[Step, ...]
    summary: str
    clash: tuple[str, ...]
    """With no solution, the rules and givens that cannot all hold."""
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._text)


def read_explanation(text: str, stored: str, cells: tuple[str, ...]) -> Explanation:
    def step(parts: Any) -> Step:
        placed = {cells[entry["cell"]]: int(entry["value"]) for entry in parts["placed"]}
        return Step(parts["text"], parts["tactic"], parts["depth"], placed)

    parts = json.loads(stored)
    clash = tuple(culprit["text"] for culprit in parts["clash"])
    steps = tuple(map(step, parts["steps"]))
    return Explanation(parts["verdict"], parts["level"], parts["rating"], steps, parts["summary"], clash, text)
