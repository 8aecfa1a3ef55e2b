"""A count on a Dask cluster, with a task for each shard. It needs `pip install 'loshu[dask]'`."""

import os
import sys
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import _native
from ._errors import refusal, unless_stopped
from ._puzzle import Puzzle

try:
    import distributed
except ImportError as error:
    raise ImportError("loshu.dask needs Dask; install it with: pip install 'loshu[dask]'") from error

__all__ = ["count"]

# Enough that the last shards leave few threads idle, and that a lost one is a small loss.
_SHARDS_A_THREAD = 16
_FEWEST_SHARDS = 64


def count(
    puzzle: Puzzle,
    client: distributed.Client | None = None,
    *,
    shards: int | None = None,
    folder: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int], object] | bool = True,
    raw: bool = False,
    threads: int = 1,
    memory: int | None = None,
    exchange: str | os.PathLike[str] | None = None,
) -> int:
    """What `puzzle.count()` gives, counted on the cluster of `client`.

    shards: how many tasks. By default, as many as `folder` was begun with, or 16 for each of the cluster's threads.
    folder: where the driver keeps each finished shard, so that another call counts only the missing ones.
    progress: a function to tell how many shards are done, and of how many. `True` shows that on a terminal or in a
        notebook.
    threads, memory: for each task.
    exchange: a folder that every worker reaches, through which the tasks share a sweep.
    """
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"puzzle must be a loshu.Puzzle, not {type(puzzle).__name__}")
    shared = None if exchange is None else os.path.abspath(exchange)
    solver = _native.Solver(raw=raw, threads=threads, memory=memory, exchange=shared)
    cluster: Any = distributed.get_client() if client is None else client
    merge, place = _native.Merge(puzzle._native, raw), None if folder is None else Path(folder)
    if place is not None:
        place.mkdir(parents=True, exist_ok=True)
        for path in sorted(place.glob("*.json")):
            merge.add(str(path), path.read_bytes())
    if begun := merge.split():
        (split, total), missing = begun, merge.missing()
        if shards not in (None, total):
            raise refusal("folder_holds_other_split", folder, total, shards, hint="leave_out_shards")
    else:
        usual = max(_FEWEST_SHARDS, _SHARDS_A_THREAD * sum(cluster.nthreads().values()))
        total = usual if shards is None else shards
        split, missing = unless_stopped(solver.split(puzzle._native, total)), list(range(1, total + 1))

    report = progress if callable(progress) else _show if progress and _is_attended() else lambda *_: None
    done = total - len(missing)
    report(done, total)

    def keep(number: int, shard: str) -> None:
        nonlocal done
        merge.add(f"the result of shard {number}", shard.encode())
        if place is not None:
            _write_whole(place / f"shard-{number}-of-{total}.json", shard + "\n")
        done += 1
        report(done, total)

    _gather(cluster, missing, keep, split=split, threads=threads, memory=memory, exchange=shared)
    return merge.count()


def _count_shard(number: int, *, split: str, **settings: Any) -> tuple[int, str]:
    return number, unless_stopped(_native.Solver(**settings).count_shard(split, number))


def _gather(cluster: Any, numbers: list[int], keep: Callable[[int, str], None], **task: Any) -> None:
    """Dask reruns the tasks of a lost worker. If it gives up on one, the others are still kept before that is raised."""
    run = uuid.uuid4().hex
    futures = cluster.map(_count_shard, numbers, key=[f"loshu-{run}-{number}" for number in numbers], **task)
    as_completed: Any = distributed.as_completed
    failure = None
    try:
        for future in as_completed(futures, loop=cluster.loop):
            try:
                number, shard = future.result()
            except Exception as error:  # noqa: BLE001 (it is raised below)
                failure = failure or error
                continue
            keep(number, shard)
            # Otherwise Dask would count it again if its worker were lost.
            future.release()
    finally:
        for future in futures:
            future.release()
    if failure is not None:
        raise failure


def _write_whole(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _is_attended() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def _show(done: int, total: int) -> None:
    print(f"\r{done} of {total} shards", end="\n" if done == total else "", file=sys.stderr, flush=True)
