"""Measures a very long run of a trivial game, and then sharing its database.

usage: python3 tests/bench/long_run.py build/kumite [--games 10000000]
"""
import argparse
import contextlib
import os
import pathlib
import re
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from typing import Any

MEBIBYTE = 1 << 20
WRITERS = 4
Process = subprocess.Popen[str]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("kumite", type=pathlib.Path)
parser.add_argument("--games", type=int, default=10_000_000)
asked = parser.parse_args()
kumite = asked.kumite.resolve()


def start(*words: object) -> Process:
    return subprocess.Popen(
        [kumite, *map(str, words)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process: Process, status: int = 0) -> None:
    error = process.communicate()[1]
    if process.returncode != status:
        sys.exit(f"exit status {process.returncode}: {error}")


def seconds_of(*words: object) -> float:
    started = time.monotonic()
    finish(start(*words))
    return time.monotonic() - started


def compare(games: int) -> list[object]:
    options = ["--set", "rounds=4", "--games", games]
    return [
        "compare",
        kumite.parent / "tests/dice.so",
        "a.ini",
        "b.ini",
        *options,
    ]


def query(sql: str) -> list[Any]:
    with contextlib.closing(sqlite3.connect("kumite.db")) as database:
        return database.execute(sql).fetchall()


def peak_memory(process: Process) -> float:
    found = re.search(
        r"VmHWM:\s*(\d+)",
        pathlib.Path(f"/proc/{process.pid}/status").read_text(),
    )
    return int(found[1]) / 1024 if found else 0


def log_size() -> float:
    try:
        return os.path.getsize("kumite.db-wal") / MEBIBYTE
    except FileNotFoundError:
        return 0


def measure_long_run() -> None:
    started, process, memory, log = (
        time.monotonic(),
        start(*compare(asked.games)),
        [],
        0.0,
    )
    while process.poll() is None:
        memory.append(peak_memory(process))
        log = max(log, log_size())
        time.sleep(0.01)
    finish(process)
    seconds = time.monotonic() - started
    print(f"{asked.games} matches and their summary: {seconds:.1f} s")
    tenth, half = memory[len(memory) // 10], memory[len(memory) // 2]
    print(f"memory after a tenth and a half: {tenth:.0f}, {half:.0f} MiB")
    print(f"peak memory: {max(memory):.0f} MiB; largest log: {log:.1f} MiB")
    print(f"database: {os.path.getsize('kumite.db') / MEBIBYTE:.0f} MiB")


def measure_sharing(games: int) -> None:
    """Runs 3 to 6 are written while run 2 is read."""
    seconds_of(*compare(games))
    writers = [start(*compare(games)) for _ in range(WRITERS)]
    show: list[float] = []
    plot, log = [], 0.0
    while not show or any(writer.poll() is None for writer in writers):
        show.append(seconds_of("show", 2))
        plot.append(seconds_of("plot", 2, "-o", "plot.svg"))
        log = max(log, log_size())
    for writer in writers:
        finish(writer)
    counts = query("SELECT count(*) FROM results WHERE run > 2 GROUP BY run")
    if counts != [(2 * games,)] * WRITERS:
        sys.exit("rows are missing")
    print(f"No row was lost by {WRITERS} writers of {games} matches each.")
    print(f"largest log: {log:.0f} MiB")
    print(
        f"meanwhile, at worst: show {max(show):.2f} s, plot {max(plot):.2f} s"
    )


def measure_stopping(games: int) -> None:
    process = start(*compare(500_000_000))
    far = games * 8 // 10
    while not query(f"SELECT 1 FROM results WHERE run = 7 AND match = {far}"):
        time.sleep(0.01)
    started = time.monotonic()
    process.send_signal(signal.SIGINT)
    finish(process, 130)
    print(f"Ctrl-C after {far} matches: {time.monotonic() - started:.2f} s")
    started, process = time.monotonic(), start("resume")
    while process.poll() is None and query(
        "SELECT status FROM runs WHERE run = 7"
    ) != [("running",)]:
        time.sleep(0.01)
    print(f"resume has caught up after {time.monotonic() - started:.2f} s")
    process.send_signal(signal.SIGINT)
    finish(process, 130)
    print(f"deleting that run: {seconds_of('delete', 7, '--yes'):.2f} s")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    pathlib.Path("a.ini").write_text("[weights]\npips = 1\nplace = 1\n")
    pathlib.Path("b.ini").write_text("[weights]\npips = 1\nplace = 2\n")
    small = "compare puzzle easy normal --games 10 --db".split()
    median = sorted(seconds_of(*small, f"{n}.db") for n in range(5))[2]
    print(f"10 puzzle games on a new database: {1000 * median:.0f} ms")
    measure_long_run()
    measure_sharing(asked.games // 10)
    measure_stopping(asked.games // 10)
