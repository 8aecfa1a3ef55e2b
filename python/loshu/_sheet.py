"""Worksheets."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._puzzle import Options, Puzzle, _finished, _how_many, _solver

if TYPE_CHECKING:
    from typing_extensions import Unpack


def sheet(
    puzzles: Iterable[Puzzle],
    *,
    title: str | None = None,
    per_page: int | None = None,
    name_line: bool = False,
    lang: str | None = None,
    **options: Unpack[Options],
) -> str:
    """A worksheet with an answer key, as HTML. Raises `PuzzleError` unless each puzzle has just one answer."""
    natives = [puzzle._native for puzzle in puzzles]
    html = _solver(options).sheet(natives, title, _how_many(per_page or 0), name_line, lang)
    return _finished(html is not None, html) or ""
