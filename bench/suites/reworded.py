"""The same puzzles in other words, which should take about as long."""

import random

from measure import expect
from programs import Bench, method
from puzzles import puzzle
from tables import ratio, table


def named_by_hand(n: int, *, diagonals: bool) -> str:
    """A magic square with no grid: its cells, its rules and their terms all come in a random order."""
    shuffled = random.Random(1).sample
    cells = [f"c{number}" for number in shuffled(range(n * n), n * n)]
    lines = [cells[n * i : n * i + n] for i in range(n)] + [cells[i::n] for i in range(n)]
    if diagonals:
        lines += [cells[:: n + 1], cells[n - 1 : -1 : n - 1]]
    rules = [f"{' + '.join(shuffled(line, n))} = {n * (n * n + 1) // 2}" for line in shuffled(lines, len(lines))]
    return "; ".join([f"cells {', '.join(sorted(cells))}", *rules])


WORDINGS = [
    (
        "Magic squares, 5×5",
        puzzle("magic", 5),
        {
            "cells named by hand, rules shuffled": named_by_hand(5, diagonals=True),
            "the pool is 3, 10, 17, …": f"numbers [7*k + 3 for k in 0..24]; {puzzle('magic', 5)}",
        },
    ),
    (
        "Non-touching grid, 4×5",
        puzzle("apart-4", 5),
        {
            "`abs(a - b) > 1`": "grid 4 by 5; for a, b in touching: abs(a - b) > 1",
            "`a + 1 != b and b + 1 != a`": "grid 5 by 4; for a, b in touching: a + 1 != b and b + 1 != a",
            "the pool is 100..119": f"numbers 100..119; {puzzle('apart-4', 5)}",
        },
    ),
    (
        "Paths in a grid, 8×8",
        "grid 8; path(adjacent)",
        {
            "63 neighbours are consecutive": "grid 8; count([abs(a - b) = 1 for a, b in adjacent]) = 63",
            "each number is beside the one before": "grid 8; for c in board: c = 1 or c - 1 in neighbours(c)",
            "the pool lacks 30": "numbers 1..29, 31..65; grid 8; path(adjacent)",
        },
    ),
    (
        "Queens, 14",
        puzzle("queens", 14),
        {
            "a rule for each pair": "row 14; for i in 1..14 for j in i + 1..14: abs(board[i] - board[j]) != j - i",
            "the pool is 0..13": f"numbers 0..13; {puzzle('queens', 14)}",
        },
    ),
    (
        "Magic stars, 11 points",
        puzzle("star", 11),
        {
            "the sum is not stated": "star 11; same(sums(lines))",
            "the pool is the odd numbers": "numbers [2*k - 1 for k in 1..22]; star 11; same(sums(lines))",
        },
    ),
    (
        "Latin squares, 6×6",
        puzzle("latin", 6),
        {
            "`!=` for each pair": "numbers 0..5 repeat; grid 6;"
            " for line in rows + columns for i in 1..6 for j in i + 1..6: line[i] != line[j]",
        },
    ),
    (
        "Square tableaux, 6×6",
        puzzle("tableaux", 6),
        {"`b > a` for neighbours": "grid 6; for a, b in adjacent: b > a"},
    ),
    (
        "Four equations, 1..40",
        puzzle("homework", 40),
        {"turned round": "numbers 1..40; □ = □ × □; □ = □ + □; □ × □ = □; □ - □ - □ = 0"},
    ),
]


def run(bench: Bench) -> str:
    rows = []
    for title, text, wordings in WORDINGS:
        plain = bench.count(text)
        rows.append([title, "plain", "", method(plain)])
        for wording, other in wordings.items():
            result = bench.count(other)
            if plain.finished and result.finished:
                expect(f"{title}, {wording}", result.stdout, plain.stdout)
            rows.append(["", wording, ratio(result, plain), method(result)])
    return table(["Puzzle", "Wording", "Of the plain one's time:", "Method"], rows)
