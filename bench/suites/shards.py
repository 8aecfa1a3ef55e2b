"""Counts in shards beside the same counts in one run, each on one thread."""

import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor

from measure import BenchError, Run, expect, run_once
from programs import SCRATCH, Bench, method, prepare
from puzzles import puzzle
from tables import table

LIMIT = 120
WORK = [
    ("Magic squares, 5×5", "magic", 5, 64),
    ("Magic squares, 5×5", "magic", 5, 1000),
    ("Queens, 16", "queens", 16, 64),
    ("Prime rings, 30", "prime-ring", 30, 64),
]
SHARED = [("Prime rings, 30", "prime-ring", 30, 2), ("Prime rings, 30", "prime-ring", 30, 8)]


def count(bench: Bench, text: str, *options: str) -> Run:
    run = run_once([bench.loshu, "count", "-e", text, *options, "--threads", "1", "--stats"], LIMIT * bench.patience)
    if not run.finished:
        raise BenchError(f"counting {text} took too long; raise --patience")
    return run


def row(bench: Bench, title: str, text: str, many: int, exchange: str | None) -> list[str]:
    """Shards with an exchange all run at once, and others in turn."""
    whole = count(bench, text)
    options = ["--exchange", exchange] if exchange else []
    with ThreadPoolExecutor(many if exchange else 1) as pool:
        shards = list(pool.map(lambda k: count(bench, text, "--shard", f"{k}/{many}", *options), range(1, many + 1)))
    stored = SCRATCH / "shards.json"
    stored.write_text("".join(shard.stdout for shard in shards), encoding="utf-8")
    expect(f"{title} in shards", prepare([bench.loshu, "merge", stored]), whole.stdout)
    times = [shard.cpu for shard in shards]
    ratios = [f"{sum(times) / whole.cpu:.2f}×", f"{max(times) / statistics.mean(times):.2f}×"]
    way = method(whole) + (", `--exchange`" if exchange else "")
    return [title, way, f"{many:,}", *ratios]


def run(bench: Bench) -> str:
    rows = [row(bench, title, puzzle(name, n), many, None) for title, name, n, many in WORK]
    for title, name, n, many in SHARED:
        with tempfile.TemporaryDirectory(dir=SCRATCH) as exchange:
            rows.append(row(bench, title, puzzle(name, n), many, exchange))
    headings = ["Puzzle", "Method", "Shards:", "All shards ÷ one run:", "Longest ÷ mean:"]
    return table(headings, rows)
