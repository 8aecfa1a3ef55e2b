"""One solution."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    from ._puzzle import Puzzle


def exact(ratio: tuple[int, int]) -> int | Fraction:
    return ratio[0] if ratio[1] == 1 else Fraction(*ratio)


class Solution:
    """A value for every cell. It iterates in cell order, and is indexed by position or by a cell's name."""

    __slots__ = ("_native", "_puzzle", "_values")

    def __init__(self, puzzle: Puzzle, values: tuple[int, ...] | list[int]) -> None:
        """Raises `PuzzleError` unless the values, in cell order, solve the puzzle."""
        self._puzzle = puzzle
        self._native = puzzle._native.solution(list(values))
        self._values = tuple(self._native.values())

    @classmethod
    def _wrap(cls, puzzle: Puzzle, native: _native.Solution) -> Solution:
        solution = cls.__new__(cls)
        solution._puzzle, solution._native, solution._values = puzzle, native, tuple(native.values())
        return solution

    @property
    def values(self) -> tuple[int, ...]:
        """The values, in the order of `Puzzle.cells`."""
        return self._values

    @property
    def rows(self) -> list[list[int]]:
        """The rows of the figure; without a figure, one row of all the cells."""
        values = iter(self._values)
        return [list(islice(values, length)) for length in self._puzzle._native.row_lengths(self._native)]

    @property
    def objective(self) -> int | Fraction | None:
        """The value of what the puzzle maximizes or minimizes, if there is one; of a list, its first item."""
        return next(iter(self.objectives), None)

    @property
    def objectives(self) -> list[int | Fraction]:
        """The value of each item of an objective that is a list, or its one value."""
        return [exact(ratio) for ratio in self._native.objectives()]

    def evaluate(self, expression: str) -> list[int | Fraction | None]:
        """The value of an expression, or each item of a list. An undefined one is `None`."""
        return [None if ratio is None else exact(ratio) for ratio in self._native.evaluate(expression)]

    def to_dict(self) -> dict[str, int]:
        """Each cell's name, with its value."""
        return dict(zip(self._puzzle.cells, self._values, strict=True))

    def to_svg(self) -> str:
        """The solution as a picture."""
        return self._native.svg()

    def to_sudokupad(self, *, lang: str | None = None) -> str:
        """A link that SudokuPad plays, with the rules in words, and this solution to check players against."""
        return self._native.sudokupad(lang)

    def __getitem__(self, cell: int | str) -> int:
        return self.to_dict()[cell] if isinstance(cell, str) else self._values[cell]

    def __iter__(self) -> Iterator[int]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, Solution) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._values)

    def __str__(self) -> str:
        return self._native.drawing()

    def __repr__(self) -> str:
        return f"<Solution {list(self._values)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self._puzzle, self._values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The rows if there are several and they are equally long, and otherwise all the values."""
        import numpy

        rows = self.rows
        is_table = len(rows) > 1 and len({len(row) for row in rows}) == 1
        # Left to itself, NumPy would round some lists of large numbers to floats.
        if dtype is None and any(abs(value) >= 2**63 for value in self._values):
            dtype = object
        return numpy.array(rows if is_table else self._values, dtype=dtype)

    def _repr_svg_(self) -> str:
        return self.to_svg()
