"""Worksheets."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._answers import Generated
from ._errors import unless_stopped
from ._puzzle import Options, Puzzle, _how_many, _solver

if TYPE_CHECKING:
    from typing_extensions import Unpack


def sheet(
    puzzles: Iterable[Puzzle | Generated],
    *,
    title: str | None = None,
    per_page: int | None = None,
    name_line: bool = False,
    lang: str | None = None,
    **options: Unpack[Options],
) -> str:
    """A worksheet with an answer key, as HTML. Raises `PuzzleError` unless each puzzle has just one answer.

    A puzzle from `generate` is labelled with its level.
    """
    graded = [(it.puzzle._native, it.level) if isinstance(it, Generated) else (it._native, None) for it in puzzles]
    return unless_stopped(_solver(options).sheet(graded, title, _how_many(per_page or 0), name_line, lang))
