#!/usr/bin/env python3
"""Times whole kumite processes, with the database on, for docs/performance.md. `make bench` runs it.

usage: speed.py BUILD_FOLDER [WORD]    WORD keeps only the rows whose name has it
"""
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Callable, NamedTuple

REPEATS = 3
BUILD = Path(sys.argv[1]).resolve()
TETROMINO = Path("games/examples/tetromino/dellacherie.ini").resolve()


class Timing(NamedTuple):
    wall: float
    processor: float
    megabytes: float
    matches: int
    decisions: int
    candidates: int


def run(words: list[str], threads: int) -> Timing:
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        # GNU time stands between, since a child of Python would start with Python's memory on its record.
        command = ["time", "-f", "%M", "-o", "peak", str(BUILD / "kumite"), *words, f"--threads={threads}"]
        started = time.perf_counter()
        process = subprocess.Popen([*command, "--seed", "1"], cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        if status != 0:
            sys.exit(f"failed: kumite {' '.join(words)}")
        with closing(sqlite3.connect(Path(folder, "kumite.db"))) as database:
            totals = database.execute("SELECT max(match) + 1, sum(decisions), sum(candidates) FROM results")
            megabytes = int(Path(folder, "peak").read_text()) / 1024
            return Timing(wall, usage.ru_utime + usage.ru_stime, megabytes, *totals.fetchone())


def typical(words: list[str], threads: int = 1) -> Timing:
    return sorted(run(words, threads) for _ in range(REPEATS))[REPEATS // 2]


def rates(words: list[str]) -> str:
    timing = typical(words)
    return (f"{timing.candidates / timing.processor / 1e6:6.1f} M candidates/s"
            f"{timing.decisions / timing.processor / 1e6:6.2f} M decisions/s"
            f"{timing.processor / timing.matches * 1e3:8.2f} ms a match {timing.megabytes:5.1f} MB")


def scaling(words: list[str]) -> str:
    pairs = [(run(words, 1).wall, run(words, 2).wall) for _ in range(REPEATS)]
    one, two = (statistics.median(walls) for walls in zip(*pairs))
    return f"{one:6.2f} s on one thread, {two:.2f} s on two: {one / two:.2f} times as fast"


def latency(words: list[str]) -> str:
    return f"{typical(words, 2).wall * 1e3:6.0f} ms"


def mirror(game: str, agent: str, games: int, *options: str) -> list[str]:
    return ["compare", game, agent, agent, "--games", str(games), *(f"--set={text}" for text in options)]


ROWS: list[tuple[str, Callable[[list[str]], str], list[str]]] = [
    ("puzzle normal", rates, mirror("puzzle", "normal", 10000)),
    ("puzzle hard", rates, mirror("puzzle", "hard", 3000)),
    ("puzzle expert", rates, mirror("puzzle", "expert", 150)),
    ("tetromino", rates, ["compare", str(BUILD / "tetromino.so"), str(TETROMINO), "--games=500"]),
    ("tactics normal", rates, mirror("tactics", "normal", 200)),
    ("tactics normal 640", rates, mirror("tactics", "normal", 10, "units=640")),
    ("tactics expert", rates, mirror("tactics", "expert", 60)),
    ("tactics expert skirmish", rates, mirror("tactics", "expert", 300, "scenario=skirmish")),
    ("nations normal", rates, mirror("nations", "normal", 300)),
    ("nations normal 8", rates, mirror("nations", "normal", 20, "nations=8")),
    ("threads compare", scaling, mirror("puzzle", "normal", 30000)),
    ("threads tune", scaling, ["tune", "puzzle", "normal", "-o", "tuned.ini"]),
    ("small compare", latency, ["compare", "puzzle", "normal", "easy", "--games", "20"]),
]

if __name__ == "__main__":
    for name, measure, command_words in ROWS:
        if "".join(sys.argv[2:]) in name:
            print(f"{name:24}{measure(command_words)}", flush=True)
