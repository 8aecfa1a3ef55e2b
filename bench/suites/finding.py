"""One solution, or the best, by loshu, CP-SAT and Gecode, each on all cores."""

import json
import os
import re
import statistics
from dataclasses import asdict, replace

from clued import clued_tasks
from measure import BenchError, Run, expect, measure, run_once
from programs import PEERS, SCRATCH, Bench, prepare
from tables import rounded, table, wall
from tasks import Task, tasks

# A run, and the values that it found.
Answer = tuple[Run, list[int]]

FIRST_FAIL = "first_fail,indomain_min"


def last_solution(output: str) -> list[int]:
    """Gecode prints better and better solutions, as arrays."""
    arrays = re.findall(r"\[(.*)\]", output)
    return json.loads(f"[{arrays[-1]}]") if arrays else []


def loshu(bench: Bench, task: Task, limit: float) -> Answer:
    result = measure([bench.loshu, "solve", "-e", task.text, "--format", "line"], limit)
    return result, [int(token) for token in result.stdout.split()]


def cp_sat(bench: Bench, task: Task, limit: float) -> Answer:
    """Leaves out the time to start Python and to build the model."""
    model = SCRATCH / "find.json"
    model.write_text(json.dumps(asdict(task.flat)))
    result = run_once([bench.peers_python, PEERS / "cp_sat.py", model, str(limit)], limit + 10)
    if not result.stdout:
        return Run(False, limit, limit), []
    seconds, *values = result.stdout.split()
    return replace(result, wall=float(seconds)), list(map(int, values))


def gecode(bench: Bench, task: Task, limit: float) -> Answer:
    model = SCRATCH / "find.fzn"
    model.write_text(task.flat.flatzinc(FIRST_FAIL if task.tight else "dom_w_deg,indomain_random"))
    restarts = [] if task.tight else ["-restart", "luby"]
    result = measure([bench.gecode, "-p", str(os.cpu_count()), *restarts, model], limit)
    return result, last_solution(result.stdout)


def verified(bench: Bench, task: Task, solver: str, values: list[int]) -> int | None:
    """Has Gecode check the cells against the flat model, and returns the objective, if there is one."""
    model = SCRATCH / "verify.fzn"
    model.write_text(task.flat.flatzinc(FIRST_FAIL, values[: task.flat.cells]))
    completed = last_solution(prepare([bench.gecode, model]))
    if len(values) < task.flat.cells or not completed:
        raise BenchError(f"{task.title}: the answer of {solver} is no solution: {values}")
    return None if task.flat.maximize is None else completed[task.flat.maximize]


def mean_ratio(results: list[list[Run]], peer: int) -> str:
    """A run that was stopped has no time, so its puzzle is left out."""
    ratios = [runs[peer].wall / runs[0].wall for runs in results if runs[0].finished and runs[peer].finished]
    return f"{rounded(statistics.geometric_mean(ratios))}× on {len(ratios)}" if ratios else "–"


def run(bench: Bench) -> str:
    solvers = {"loshu": loshu, "CP-SAT": cp_sat, "Gecode": gecode}
    rows, results = [], []
    for task in tasks() + clued_tasks():
        answers = {name: solver(bench, task, 10 * bench.patience) for name, solver in solvers.items()}
        merits = [verified(bench, task, name, values) for name, (result, values) in answers.items() if result.finished]
        expect(f"{task.title}: the best values", merits, merits[:1] * len(merits))
        runs = [result for result, _ in answers.values()]
        results.append(runs)
        fastest = min(runs, key=lambda result: result.wall)
        rows.append(
            [task.title, *(f"**{wall(one)}**" if one is fastest and one.finished else wall(one) for one in runs)]
        )
    rows.append(["Geometric mean of loshu's time, where both finish", "", *(mean_ratio(results, at) for at in (1, 2))])
    return table(["Puzzle", *(f"{name}:" for name in solvers)], rows)
