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
ENDLESS = 500_000_000
Process = subprocess.Popen[str]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("kumite", type=pathlib.Path)
parser.add_argument("--games", type=int, default=10_000_000)
asked = parser.parse_args()
kumite = asked.kumite.resolve()


def start(*words: object) -> Process:
    line = [str(word) for word in (kumite, *words)]
    return subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def finish(process: Process, status: int = 0) -> None:
    error = process.communicate()[1]
    if process.returncode != status:
        sys.exit(f"exit status {process.returncode}: {error}")


def seconds_of(*words: object) -> float:
    started = time.monotonic()
    finish(start(*words))
    return time.monotonic() - started


def compare(games: int) -> list[object]:
    game = kumite.parent / "tests/dice.so"
    return ["compare", game, "a.ini", "b.ini", "--set", "rounds=4", "--games", games]


def query(sql: str) -> list[Any]:
    with contextlib.closing(sqlite3.connect("kumite.db")) as database:
        return database.execute(sql).fetchall()


def has_stored(run: int, games: int) -> bool:
    return bool(query(f"SELECT 1 FROM win_rates WHERE run = {run} AND games >= {games}"))


def seconds_to_interrupt(process: Process) -> float:
    started = time.monotonic()
    process.send_signal(signal.SIGINT)
    finish(process, 130)
    return time.monotonic() - started


def peak_memory(process: Process) -> float:
    found = re.search(r"VmHWM:\s*(\d+)", pathlib.Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def log_size() -> float:
    try:
        return os.path.getsize("kumite.db-wal") / MEBIBYTE
    except FileNotFoundError:
        return 0


def measure_long_run(games: int) -> None:
    """Makes run 2."""
    started, process = time.monotonic(), start(*compare(ENDLESS))
    memory: list[float] = []
    log = 0.0
    while process.poll() is None and not (memory and has_stored(2, games)):
        memory.append(peak_memory(process))
        log = max(log, log_size())
        time.sleep(0.02)
    print(f"{games} matches: {time.monotonic() - started:.1f} s")
    print(f"Ctrl-C then, with the results: {seconds_to_interrupt(process):.2f} s")
    print(f"memory after a tenth, and at the end: {memory[len(memory) // 10]:.0f}, {memory[-1]:.0f} MiB")
    print(f"largest log: {log:.1f} MiB; database: {os.path.getsize('kumite.db') / MEBIBYTE:.0f} MiB")


def measure_sharing(games: int) -> None:
    """Runs 3 to 6 are written while run 1 is read."""
    writers = [start(*compare(games)) for _ in range(WRITERS)]
    show: list[float] = []
    plot, log = [], 0.0
    while not show or any(writer.poll() is None for writer in writers):
        show.append(seconds_of("show", 1))
        plot.append(seconds_of("plot", 1, "-o", "plot.svg"))
        log = max(log, log_size())
    for writer in writers:
        finish(writer)
    counts = query("SELECT count(*) FROM results WHERE run > 2 GROUP BY run")
    if counts != [(2 * games,)] * WRITERS:
        sys.exit("rows are missing")
    print(f"No row was lost by {WRITERS} writers of {games} matches each.")
    print(f"largest log: {log:.0f} MiB")
    print(f"meanwhile, at worst: show {max(show):.2f} s, plot {max(plot):.2f} s")


def measure_resuming(games: int) -> None:
    """Makes run 7, and deletes it."""
    process = start(*compare(ENDLESS))
    while process.poll() is None and not has_stored(7, games):
        time.sleep(0.01)
    seconds_to_interrupt(process)
    started, process = time.monotonic(), start("resume")
    while process.poll() is None and not query("SELECT 1 FROM runs WHERE run = 7 AND status = 'running'"):
        time.sleep(0.01)
    print(f"resume has caught up with {games} matches after {time.monotonic() - started:.2f} s")
    seconds_to_interrupt(process)
    print(f"deleting that run: {seconds_of('delete', 7, '--yes'):.2f} s")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    pathlib.Path("a.ini").write_text("[weights]\npips = 1\nplace = 1\n")
    pathlib.Path("b.ini").write_text("[weights]\npips = 1\nplace = 2\n")
    seconds_of(*compare(asked.games // 10))
    measure_long_run(asked.games)
    measure_sharing(asked.games // 10)
    measure_resuming(asked.games // 10)
