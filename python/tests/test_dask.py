import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import loshu
from loshu import Puzzle

COMMAND = Path(sys.executable).with_name("loshu")


@pytest.fixture(scope="module")
def client():
    places = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, processes=True, scheduler_kwargs=scheduler, **places
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_counts_agree_with_one_run(client):
    started = Puzzle("magic-classes", [1] + [None] * 15)
    for puzzle in (Puzzle("magic-classes"), started, Puzzle("tableaux", n=6), Puzzle("row 3; board[1] > 3")):
        assert loshu.dask.count(puzzle, client, shards=5) == puzzle.count()
    assert loshu.dask.count(Puzzle("magic-classes"), client, raw=True) == 7040


def test_tasks_share_a_sweep_through_an_exchange(client, tmp_path):
    rings = Puzzle("prime-ring", n=28)
    assert loshu.dask.count(rings, client, shards=4, exchange=tmp_path) == rings.count()
    assert any(tmp_path.iterdir())


def test_the_count_is_exact_with_a_worker_killed_in_the_middle(client):
    seen, killed = [], []

    def kill_a_worker(done, total):
        seen.append((done, total))
        if done == 3:
            address, tasks = max(client.processing().items(), key=lambda entry: len(entry[1]))
            killed.extend(tasks)
            os.kill(client.run(os.getpid, workers=[address])[address], signal.SIGKILL)

    assert loshu.dask.count(Puzzle("queens", n=16), client, shards=24, progress=kill_a_worker) == 14772512
    assert killed and seen == [(done, 24) for done in range(25)]


def test_a_restarted_driver_counts_only_what_is_missing(client, tmp_path):
    puzzle, folder, seen = Puzzle("queens", n=12), tmp_path / "new" / "results", []

    def interrupt(done, total):
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        loshu.dask.count(puzzle, client, shards=10, folder=folder, progress=interrupt)
    kept = {path: path.stat().st_ino for path in folder.iterdir()}
    assert len(kept) == 4
    assert loshu.dask.count(puzzle, client, folder=folder, progress=lambda done, total: seen.append(done)) == 14200
    assert seen == list(range(4, 11)) and all(path.stat().st_ino == inode for path, inode in kept.items())
    assert loshu.dask.count(puzzle, client, folder=folder) == 14200
    assert subprocess.check_output([COMMAND, "merge", *folder.iterdir()], text=True) == "14200\n"


def test_a_folder_of_something_else_is_refused_and_left_alone(client, tmp_path):
    shard = subprocess.check_output([COMMAND, "count", "magic-classes", "--shard", "2/3"])
    (tmp_path / "2.json").write_bytes(shard)
    for puzzle, options, cause in [
        (Puzzle("magic"), {}, "2.json: it belongs to another puzzle"),
        (Puzzle("magic-classes"), {"raw": True}, "2.json: it counts classes"),
        (Puzzle("magic-classes"), {"shards": 4}, "3 shards, not 4"),
    ]:
        with pytest.raises(loshu.PuzzleError, match=cause):
            loshu.dask.count(puzzle, client, folder=tmp_path, **options)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [shard]
    assert loshu.dask.count(Puzzle("magic-classes"), client, folder=tmp_path) == 880
    (tmp_path / "2.json").write_bytes(shard[:100])
    with pytest.raises(loshu.PuzzleError, match="2.json: it is damaged"):
        loshu.dask.count(Puzzle("magic-classes"), client, folder=tmp_path)


def test_without_dask_the_package_works_and_says_what_to_install():
    code = (
        "import sys; sys.modules['distributed'] = None; import loshu; print(loshu.Puzzle('row 3').count()); loshu.dask"
    )
    end = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert end.stdout == "6\n" and "loshu[dask]" in end.stderr
