"""A tally, an optimum and 100 samples beside the plain count, and beside Graphillion, each on one thread."""

from dataclasses import dataclass, replace

from measure import Run, expect, measure, run_once
from programs import PEERS, Bench
from tables import cpu, ratio, table

SECONDS = 10
QUESTIONS = ["count", "tally", "best", "samples"]


@dataclass(frozen=True)
class Case:
    title: str
    text: str
    # The statistic, and whether the best solutions have the least or the most of it.
    statistic: str | None = None
    goal: str = "maximize"
    # The family and its size, where Graphillion applies.
    family: tuple[str, int] | None = None


CASES = [
    Case(
        "Dominating sets of 11×11, by size",
        "numbers 0..1 repeat; grid 11; for c in board: sum(c, neighbours(c)) >= 1",
        "sum(board)",
        "minimize",
        ("dominating", 11),
    ),
    Case(
        "Independent sets of 16×16, by size",
        "numbers 0..1 repeat; grid 16; for a, b in adjacent: a + b < 2",
        "sum(board)",
        family=("independent", 16),
    ),
    Case("Numbered paths in 9×9", "grid 9; path(adjacent)", family=("paths", 9)),
    Case(
        "Three-coloured 12×12 grids, by the cells of one colour",
        "numbers 1..3 repeat; grid 12; for a, b in adjacent: a != b",
        "count([c = 1 for c in board])",
    ),
    Case(
        "9×9 tableaux, by the sum of the diagonal",
        "grid 9; for l in rows + columns: increasing(l)",
        "sum(diagonals[1])",
    ),
]


def ours(bench: Bench, case: Case, question: str) -> tuple[Run, str]:
    """Its answer is a count, the number of values in the tally, or the number of samples."""
    arguments = {
        "count": ["count"],
        "tally": ["values", f"{case.statistic}"],
        "best": ["count", "--best", "-e", f"{case.goal} {case.statistic}"],
        "samples": ["sample", "--count", "100", "--format", "line"],
    }
    command, *options = arguments[question]
    result = measure([bench.loshu, command, "-e", case.text, *options, "--threads", "1"], SECONDS * bench.patience)
    return result, result.stdout.strip() if command == "count" else str(len(result.stdout.splitlines()))


def theirs(bench: Bench, family: tuple[str, int], question: str) -> tuple[Run, str]:
    """Leaves out the time to start Python."""
    name, size = family
    result = run_once([bench.peers_python, PEERS / "questions.py", name, str(size), question], SECONDS * bench.patience)
    if not result.finished:
        return result, ""
    seconds, answer = result.stdout.split()[-2:]
    return replace(result, cpu=float(seconds)), answer


def rows(bench: Bench, case: Case) -> list[list[str]]:
    asked = QUESTIONS if case.statistic else ["count", "samples"]
    answers = {question: ours(bench, case, question) for question in asked}
    count, _ = answers["count"]
    times = {question: f"{cpu(result)} ({ratio(result, count)})" for question, (result, _) in answers.items()}
    times["count"] = cpu(count)
    lines = [[case.title, "loshu", *(times.get(question, "–") for question in QUESTIONS)]]
    if case.family:
        peer_times = {}
        for question, (own, own_answer) in answers.items():
            result, answer = theirs(bench, case.family, question)
            if result.finished and own.finished:
                expect(f"{case.title}, {question}", own_answer, answer)
            peer_times[question] = cpu(result)
        lines.append(["", "Graphillion", *(peer_times.get(question, "–") for question in QUESTIONS)])
    return lines


def run(bench: Bench) -> str:
    headings = ["Puzzle", "Program", "Count:", "Tally:", "How many are best:", "100 samples:"]
    return table(headings, [line for case in CASES for line in rows(bench, case)])
