"""A nonogram in OR-Tools CP-SAT, with an automaton for each line. It runs in a virtual environment of its own.

usage: nonogram.py GAME_ID

Prints the CPU seconds spent in looking for two solutions on one thread, then `unique` and the cells, or `other`.
"""

import sys
import time

from ortools.sat.python import cp_model  # type: ignore[import-not-found, unused-ignore]


def transitions(lengths: list[int]) -> tuple[list[tuple[int, int, int]], list[int]]:
    """A state is how much has been read of the shortest line with these runs. Also gives the final states."""
    shortest = [int(cell) for cell in "".join("1" * length + "0" for length in lengths)]
    steps = [(state, cell, state + 1) for state, cell in enumerate(shortest)]
    gaps = [0, *(state + 1 for state, cell in enumerate(shortest) if cell == 0)]
    steps += [(state, 0, state) for state in gaps]
    return steps, sorted({max(len(shortest) - 1, 0), len(shortest)})


def main(game_id: str) -> None:
    size, description = game_id.split(":")
    width, height = map(int, size.split("x"))
    labels = [[int(length) for length in label.split(".") if length] for label in description.split("/")]
    model = cp_model.CpModel()
    cells = [model.new_bool_var("") for _ in range(width * height)]
    columns = [cells[column::width] for column in range(width)]
    rows = [cells[row * width : (row + 1) * width] for row in range(height)]
    for line, lengths in zip(columns + rows, labels, strict=True):
        steps, finals = transitions(lengths)
        model.add_automaton(line, 0, finals, steps)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solutions: list[list[int]] = []
    start = time.process_time()
    while len(solutions) < 2 and solver.solve(model) == cp_model.OPTIMAL:
        values = [solver.value(cell) for cell in cells]
        solutions.append(values)
        model.add_bool_or(~cell if value else cell for cell, value in zip(cells, values, strict=True))
    seconds = time.process_time() - start
    print(seconds, *(["unique", *solutions[0]] if len(solutions) == 1 else ["other"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
