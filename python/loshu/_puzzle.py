"""A puzzle, and the questions that can be asked of it."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar, overload

from . import _native
from ._answers import Estimate, Explanation, Generated, Level, Status, Verdict, read_explanation, read_generated
from ._errors import OutOfReach, Stopped, refusal, unless_stopped
from ._givens import Givens, as_text
from ._messages import Note, note, say
from ._solution import Solution, exact

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")

STATUSES: tuple[Status, ...] = ("none", "unique", "several")
MOST_LISTED_VALUES = 10_000_000


class Options(TypedDict, total=False):
    """The keywords that every question takes. They mean what the command's options do."""

    threads: int | None
    timeout: float | None
    raw: bool
    best: bool
    seed: int
    memory: int | None
    method: str | None


def examples() -> dict[str, str]:
    """The built-in puzzles: each name, with its text."""
    return dict(_native.examples())


def _solver(options: Options) -> _native.Solver:
    for name in options.keys() - Options.__optional_keys__:
        known = ", ".join(Options.__annotations__)
        raise TypeError(f"there is no option {name!r}; choose from {known}, or give a constant to Puzzle()")
    return _native.Solver(**options)


def _finished(is_finished: bool, answer: T, known: str | None = None) -> T:
    if not is_finished:
        raise Stopped(say("stopped", known or say("answer_not_known")), answer)
    return answer


def _names(names: str | Iterable[str]) -> list[str]:
    return names.split(",") if isinstance(names, str) else list(names)


def _how_many(count: int) -> int:
    if operator.index(count) < 0:
        raise refusal("negative_count", count, hint="give_zero_or_more")
    return count


def _in_full(made: list[T], count: int, shortfall: tuple[bool, str] | None) -> list[T]:
    if shortfall is None:
        return made
    was_stopped, reason = shortfall
    progress = say("some_were_made", len(made), count)
    if was_stopped:
        raise Stopped(say("stopped", progress), made)
    raise OutOfReach(say("with_cause", reason, progress), made)


class Puzzle:
    """A puzzle: its text, a name from `examples()`, or the path of a file. It never changes.

    Other keywords replace its constants, as in `Puzzle("magic", n=5)`. Each question also takes `givens`,
    and the options `threads`, `timeout`, `raw`, `best`, `seed`, `memory` and `method`. At a timeout it raises
    `Stopped`.
    """

    def __init__(
        self,
        text: str | os.PathLike[str],
        /,
        givens: Givens | None = None,
        **constants: Fraction | float | str | list[int],
    ) -> None:
        if isinstance(text, str) and not (text.endswith(".loshu") and os.path.isfile(text)):
            source, file = examples().get(text, text).encode(errors="replace"), None
        elif isinstance(text, str | os.PathLike):
            with open(text, "rb") as opened:
                # One byte too many lets the library state its limit.
                source, file = opened.read(_native.Puzzle.MAX_BYTES + 1), os.fspath(text)
            file = file.encode(errors="replace").decode()
        else:
            raise TypeError(f"a puzzle is a str or a path, not {type(text).__name__}")
        settings = tuple(sorted((name, str(value)) for name, value in constants.items()))
        self.__setstate__((source, file, settings, () if givens is None else (as_text(givens),)))

    @staticmethod
    def imported(
        source: Literal["keen", "towers", "unequal", "solo", "pattern", "f-puzzles", "sudokupad"], text: str
    ) -> Puzzle:
        """The puzzle of a game ID of Simon Tatham's, or of an f-puzzles link or its JSON."""
        puzzle = Puzzle.__new__(Puzzle)
        puzzle._native = _native.Puzzle.imported(source, text)
        puzzle._state = (puzzle._native.plain_text().encode(), None, (), ())
        return puzzle

    def __getstate__(self) -> tuple[bytes, str | None, tuple[tuple[str, str], ...], tuple[str, ...]]:
        return self._state

    def __setstate__(self, state: tuple[bytes, str | None, tuple[tuple[str, str], ...], tuple[str, ...]]) -> None:
        source, file, settings, givens = self._state = state
        self._native = _native.Puzzle(source, file, list(settings))
        for text in givens:
            self._native = self._native.with_givens(text)

    def with_givens(self, givens: Givens | None) -> Puzzle:
        """This puzzle with more givens: nested lists, a flat list, a NumPy array, or the text of `--givens`.

        A blank is `None`, NaN or a masked entry. So is 0, where it is not among the puzzle's numbers.
        """
        if givens is None:
            return self
        text, puzzle = as_text(givens), Puzzle.__new__(Puzzle)
        source, file, settings, earlier = self._state
        puzzle._state, puzzle._native = (source, file, settings, (*earlier, text)), self._native.with_givens(text)
        return puzzle

    @property
    def title(self) -> str | None:
        """The text of its `title` line."""
        return self._native.title()

    @cached_property
    def cells(self) -> tuple[str, ...]:
        """The cells' names, in cell order."""
        return tuple(self._native.cells())

    @property
    def constants(self) -> dict[str, int | Fraction]:
        """The constants that can be replaced, with their present values."""
        return {name: exact(ratio) for name, ratio in self._native.constants()}

    @property
    def notes(self) -> list[Note]:
        """What was assumed in reading it and its givens, and what looks like a slip."""
        return [note(code, text) for code, text in self._native.notes()]

    def count(
        self,
        givens: Givens | None = None,
        *,
        mod: int | None = None,
        progress: Callable[[float], object] | None = None,
        **options: Unpack[Options],
    ) -> int:
        """The number of solutions, or of classes under `up to`. `progress` is told the share that is done.

        With `mod`, it is that number's remainder, which for a long thin figure is far quicker.
        """
        puzzle, solver = self.with_givens(givens)._native, _solver(options)
        if mod is not None:
            return unless_stopped(solver.count_modulo(puzzle, str(operator.index(mod)), progress))
        finished, count, words = solver.count(puzzle, progress)
        return _finished(finished, count, say("at_least", words))

    def solve(self, givens: Givens | None = None, **options: Unpack[Options]) -> Solution | None:
        """One solution, the best where there is an objective; `None` if there is none."""
        puzzle = self.with_givens(givens)
        finished, found = _solver(options).solve(puzzle._native)
        return _finished(finished, None if found is None else Solution._wrap(puzzle, found))

    def solutions(
        self, givens: Givens | None = None, *, sorted: bool = False, skip: int = 0, **options: Unpack[Options]
    ) -> Iterator[Solution]:
        """Every solution, or one for each class, found as they are asked for.

        `skip` leaves out the first so many of the sorted list, and counts them where that is quicker.
        """
        puzzle, skipped = self.with_givens(givens), str(operator.index(_how_many(skip))) if skip else None
        return _Solutions(puzzle, _solver(options).solutions(puzzle._native, sorted, skipped))

    def count_distinct(self, expression: str, *, givens: Givens | None = None, **options: Unpack[Options]) -> int:
        """How many different values, or lists, `expression` takes on the single solutions."""
        finished, count = _solver(options).count_distinct(self.with_givens(givens)._native, expression)
        return _finished(finished, count, say("at_least", say("values", count)))

    def sum(self, expression: str, *, givens: Givens | None = None, **options: Unpack[Options]) -> int | Fraction:
        """The sum of `expression` over the single solutions."""
        total = _solver(options).sum(self.with_givens(givens)._native, expression)
        return exact(unless_stopped(total))

    def check(self, givens: Givens | None = None, **options: Unpack[Options]) -> Verdict:
        """Whether there is exactly one solution, or one class under `up to`."""
        puzzle = self.with_givens(givens)
        finished, found = _solver(options).check(puzzle._native)
        solutions = _finished(finished, tuple(Solution._wrap(puzzle, each) for each in found))
        return Verdict(STATUSES[len(solutions)], solutions)

    @overload
    def values(
        self, expression: None = None, *, givens: Givens | None = None, **options: Unpack[Options]
    ) -> dict[str, list[int]]: ...

    @overload
    def values(
        self, expression: str, *, givens: Givens | None = None, **options: Unpack[Options]
    ) -> dict[int | Fraction | None, int]: ...

    def values(
        self, expression: str | None = None, *, givens: Givens | None = None, **options: Unpack[Options]
    ) -> dict[Any, Any]:
        """Each cell's possible values; or how many solutions give `expression` each value (`None` if undefined)."""
        puzzle, solver = self.with_givens(givens)._native, _solver(options)
        if expression is None:
            finished, cells = solver.possible_values(puzzle)
            if sum(high + 1 - low for ranges in cells for low, high in ranges) > MOST_LISTED_VALUES:
                raise refusal("too_many_values", MOST_LISTED_VALUES, hint="values_prints_ranges")
            listed = ([value for low, high in ranges for value in range(low, high + 1)] for ranges in cells)
            return _finished(finished, dict(zip(self.cells, listed, strict=True)))
        if not isinstance(expression, str):
            raise TypeError("the expression must be a str; for givens, write values(givens=...)")
        finished, counts, undefined = solver.tally(puzzle, expression)
        tally: dict[Any, int] = {exact(value): count for value, count in counts}
        return _finished(finished, tally | ({None: undefined} if undefined else {}))

    def estimate(self, seconds: float = 5, *, givens: Givens | None = None, **options: Unpack[Options]) -> Estimate:
        """Estimates the count, from samples taken for this long."""
        finished, parts = _solver(options).estimate(self.with_givens(givens)._native, seconds)
        estimate = Estimate(*parts)
        return _finished(finished, estimate, say("estimate_so_far", estimate))

    def sample(
        self,
        count: int = 1,
        *,
        givens: Givens | None = None,
        uniform: bool = True,
        patience: float | None = None,
        **options: Unpack[Options],
    ) -> list[Solution]:
        """Independent random solutions, the same for the same `seed`; none if there is none.

        Raises `OutOfReach` if a uniform one would take over `patience` seconds, 30 by default.
        """
        puzzle = self.with_givens(givens)
        drawn, shortfall = _solver(options).sample(puzzle._native, _how_many(count), uniform, patience)
        return _in_full([Solution._wrap(puzzle, each) for each in drawn], count, shortfall)

    def generate(
        self,
        count: int | None = None,
        *,
        givens: Givens | None = None,
        level: Level | Iterable[Level] | None = None,
        clues: str | Iterable[str] = (),
        sizes: int | tuple[int, int] | None = None,
        keep_clues: bool = False,
        max_givens: int | None = None,
        symmetry: Literal["rotation", "reflection"] | None = None,
        **options: Unpack[Options],
    ) -> list[Generated]:
        """Different puzzles that each have exactly one solution. Raises `OutOfReach` if there are too few.

        Several levels share the `count`, which is 1 for each by default. `clues` names the kinds of clue to invent,
        and `sizes` the cells of each: one number, or the least and the most.
        """
        start = self.with_givens(givens)
        levels = _names(level or ())
        kinds = _names(clues)
        count = max(len(levels), 1) if count is None else count
        ends = (sizes, sizes) if isinstance(sizes, int) else sizes
        brief: dict[str, object] = {
            "levels": levels,
            "kinds": kinds,
            "sizes": None if ends is None else tuple(map(_how_many, ends)),
            "keeps_clues": keep_clues,
            "max_givens": None if max_givens is None else _how_many(max_givens),
            "symmetry": symmetry,
        }
        found, shortfall = _solver(options).generate(start._native, _how_many(count), brief)
        made = []
        for text, as_json, solution in found:
            puzzle = Puzzle(text) if kinds else start.with_givens(text)
            made.append(read_generated(puzzle, Solution._wrap(puzzle, solution), text, as_json))
        return _in_full(made, count, shortfall)

    def redundant(self, givens: Givens | None = None, **options: Unpack[Options]) -> list[str]:
        """The clues and givens that a unique puzzle can do without, one at a time, in words."""
        return unless_stopped(_solver(options).redundant(self.with_givens(givens)._native))

    def explain(
        self, givens: Givens | None = None, *, lang: str | None = None, hint: bool = False, **options: Unpack[Options]
    ) -> Explanation:
        """How a person could solve it, in `en` or `zh`. With `hint`, only as far as the first cell that is filled."""
        explained = _solver(options).explain(self.with_givens(givens)._native, lang, hint)
        return read_explanation(*unless_stopped(explained), self.cells)

    def to_svg(self) -> str:
        """The puzzle and its givens as a picture."""
        return self._native.svg()

    def to_sudokupad(self, *, lang: str | None = None) -> str:
        """A link that SudokuPad plays, with the rules in words. `Solution.to_sudokupad` adds the solution."""
        return self._native.sudokupad(lang)

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state)

    def __str__(self) -> str:
        return self._native.plain_text().rstrip("\n")

    def __repr__(self) -> str:
        title = "" if self.title is None else f"{self.title!r} "
        return f"<Puzzle {title}of {len(self.cells)} cells>"

    def _repr_svg_(self) -> str:
        return self.to_svg()


class _Solutions(Iterator[Solution]):
    """Unlike a generator, it can go on after `Stopped` or `KeyboardInterrupt`."""

    def __init__(self, puzzle: Puzzle, search: _native.Solutions) -> None:
        self._puzzle, self._search = puzzle, search

    def __next__(self) -> Solution:
        found = _finished(*self._search.next(), say("list_is_incomplete"))
        if found is None:
            raise StopIteration
        return Solution._wrap(self._puzzle, found)
