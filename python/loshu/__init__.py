"""Count, list, complete and check puzzles of the kind "put these numbers in these cells", exactly.

>>> Puzzle("let n = 4; grid n; same(sums(rows, columns, diagonals))", n=3).count()
8
"""

import importlib
from typing import TYPE_CHECKING

from . import _native
from ._answers import Clue, Estimate, Explanation, Generated, Step, Verdict
from ._errors import Error, OutOfReach, PuzzleError, Stopped
from ._messages import Note, set_language
from ._puzzle import Puzzle, examples
from ._sheet import sheet
from ._solution import Solution

__all__ = [
    "Clue",
    "Error",
    "Estimate",
    "Explanation",
    "Generated",
    "Note",
    "OutOfReach",
    "Puzzle",
    "PuzzleError",
    "Solution",
    "Step",
    "Stopped",
    "Verdict",
    "examples",
    "set_language",
    "sheet",
]
__version__: str = _native.version()

if TYPE_CHECKING:
    from . import dask as dask
else:
    # Pickles and tracebacks then use the public names, which will stay.
    for _name in __all__:
        globals()[_name].__module__ = __name__

    def __getattr__(name):
        """Dask is optional and slow to import, so `loshu.dask` is loaded when it is first used."""
        if name == "dask":
            return importlib.import_module(".dask", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
