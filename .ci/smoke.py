"""Tries an installed or unpacked `loshu` command, at the places where systems differ: `smoke.py COMMAND`."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = os.path.abspath(shutil.which(sys.argv[1]) or sys.argv[1])


def loshu(folder: Path, *arguments: str) -> str:
    return subprocess.check_output([PROGRAM, *arguments], cwd=folder, encoding="utf-8").strip()


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: expected {wanted!a}, but got {found!a}")


def status_when_interrupted() -> int:
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
        interrupt = signal.CTRL_BREAK_EVENT
    else:
        flags = 0
        interrupt = signal.SIGINT
    endless = [PROGRAM, "list", "-e", "row 20"]
    with subprocess.Popen(endless, stdout=subprocess.PIPE, stderr=subprocess.PIPE, creationflags=flags) as process:
        assert process.stdout is not None
        process.stdout.readline()
        process.send_signal(interrupt)
        try:
            process.communicate(timeout=60)
        finally:
            process.kill()
    return process.returncode


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        expect("vector instructions", loshu(folder, "count", "magic"), "7040")
        expect("no vector instructions", loshu(folder, "count", "magic", "--without", "vectors"), "7040")
        expect("Chinese", loshu(folder, "solve", "-e", "甲 + 甲 = 4").splitlines()[0], "甲 + 甲 = 4")
        for run in ("a new checkpoint", "a finished checkpoint"):
            expect(run, loshu(folder, "count", "queens", "--checkpoint", "存档"), "92")
        for number in (1, 2):
            shard = loshu(folder, "count", "magic", "--shard", f"{number}/2")
            (folder / f"{number}.json").write_text(shard, encoding="utf-16")
        expect("shards as PowerShell saves them", loshu(folder, "merge", "*.json"), "7040")
        expect("the status of a stop", status_when_interrupted(), 3)
        print(loshu(folder, "--version"), "works")


if __name__ == "__main__":
    main()
