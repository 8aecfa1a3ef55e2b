"""Graphillion's answers about a family of sets, on one thread. It runs in a virtual environment of its own.

usage: questions.py FAMILY N QUESTION

Prints the CPU seconds spent, with those of building the diagram, and then the answer.
"""

import os
import sys
import time
from itertools import islice
from typing import Any

os.environ["OMP_NUM_THREADS"] = "1"

import graphillion  # type: ignore[import-not-found, import-untyped, unused-ignore]


def family(name: str, n: int) -> Any:
    across = [(cell, cell + 1) for cell in range(1, n * n) if cell % n]
    down = [(cell, cell + n) for cell in range(1, n * n - n + 1)]
    edges = sorted(across + down)
    graphillion.Universe.set_universe(edges)
    if name == "paths":
        return graphillion.GraphSet.paths(is_hamilton=True)
    if name == "dominating":
        return graphillion.VertexSetSet.dominating_sets(edges)
    return graphillion.VertexSetSet.independent_sets(edges)


def answer(name: str, n: int, question: str) -> int:
    sets = family(name, n)
    if question == "count":
        # A path is numbered from either end.
        return int(sets.len()) * (2 if name == "paths" else 1)
    if question == "tally":
        return sum(sets.graph_size(size).len() > 0 for size in range(n * n + 1))
    if question == "best":
        best = next(sets.min_iter() if name == "dominating" else sets.max_iter())
        return int(sets.graph_size(len(best)).len())
    return len(list(islice(sets.rand_iter(), 100)))


def main(name: str, n: str, question: str) -> None:
    start = time.process_time()
    found = answer(name, int(n), question)
    print(time.process_time() - start, found)


if __name__ == "__main__":
    main(*sys.argv[1:])
