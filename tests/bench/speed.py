"""Times whole kumite processes, with the database on, and prints the tables of docs/performance.md.

`make bench` runs all of it, in a few minutes. It needs two quiet cores.
"""
import argparse
import contextlib
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

Table = Iterator[list[str]]  # the heading comes first; a title that starts with ">" aligns its column right

REPEATS = 3
DICE = "./dice.so keen.ini idle.ini"
RELAY = "cmd:./trivial_game keen.ini idle.ini"
MPIRUN = ("mpirun -n 2 --oversubscribe --bind-to none --mca pml ob1 --mca btl tcp,self "
          "--mca btl_tcp_if_include lo --mca oob_tcp_if_include lo")
AGENTS = {
    "keen.ini": "[weights]\npips = 1\nplace = 1\n",
    "idle.ini": "[weights]\npips = 1\nplace = 2\n",
    "wide.ini": "[weights]\n" + "".join(f"weight{number} = {number}\n" for number in range(1, 201)),
}


class Timing(NamedTuple):
    wall: float
    processor: float
    megabytes: float


def run(line: str, launcher: str = "") -> Timing:
    # GNU time stands between, since a child of Python would start with Python's memory on its record.
    words = f"time -f %M -o peak {launcher} ./kumite {line}".split()
    started = time.perf_counter()
    process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - started
    if status != 0:
        sys.exit(f"failed: kumite {line}")
    return Timing(wall, usage.ru_utime + usage.ru_stime, int(Path("peak").read_text()) / 1024)


def remove_databases() -> None:
    for path in Path().glob("*.db*"):
        path.unlink()


def play(line: str, threads: int = 1, launcher: str = "") -> Timing:
    """Makes a run in a new database."""
    remove_databases()
    return run(f"{line} --seed 1 --threads {threads}", launcher)


def typical(measure: Callable[[], Timing], repeats: int = REPEATS) -> Timing:
    """The median of each figure."""
    timings = [measure() for _ in range(repeats)]
    return Timing(*(sorted(figures)[repeats // 2] for figures in zip(*timings)))


def query(sql: str) -> list[Any]:
    with contextlib.closing(sqlite3.connect("kumite.db")) as database:
        return database.execute(sql).fetchall()


def stored_matches() -> int:
    return int(query("SELECT max(match) + 1 FROM results WHERE run = 1")[0][0])


def games_lasting(seconds: float, line: str) -> int:
    """About how many games a comparison plays in that time on one thread, as a round number."""
    games = 2
    while (taken := play(f"{line} --games {games}").processor) < 0.08:
        games *= 4
    return max(2, int(float(f"{games * seconds / taken:.1g}")))


def figure(value: float) -> str:
    """Three digits, and no exponent."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def duration(seconds: float) -> str:
    return f"{figure(seconds)} s" if seconds >= 1 else f"{seconds * 1e3:.0f} ms"


def cost(timing: Timing) -> str:
    return f"{duration(timing.wall)}, {timing.megabytes:.0f} MB"


def has_mpi() -> bool:
    return bool(shutil.which("mpirun")) and b"libmpi" in subprocess.check_output(["ldd", "kumite"])


def matches(size: float) -> Table:
    """Each agent against itself on one thread: the median of three, per second of processor time."""
    yield ["Game", "Agent", ">Games", ">M candidates/s", ">M decisions/s", ">ms a match", ">Peak MB"]
    for game, agent, option in [
            ("puzzle", "normal", ""), ("puzzle", "hard", ""), ("puzzle", "expert", ""),
            ("./tetromino.so", "dellacherie.ini", ""),
            ("tactics", "normal", ""), ("tactics", "expert", ""),
            ("tactics", "normal", "units=640"), ("tactics", "expert", "scenario=skirmish"),
            ("nations", "normal", ""), ("nations", "normal", "nations=8")]:
        is_solo = game == "./tetromino.so"
        line = f"compare {game} {agent} {'' if is_solo else agent} {option and '--set'} {option}"
        games = games_lasting(0.8 * size, line)
        timing = typical(lambda: play(f"{line} --games {games}"))
        decisions, candidates = query("SELECT sum(decisions), sum(candidates) FROM results")[0]
        yield [f"`{game.removeprefix('./')}`" + (option and f", `{option}`"), f"`{agent}`", f"{games:,}",
               figure(candidates / timing.processor / 1e6), figure(decisions / timing.processor / 1e6),
               figure(timing.processor / stored_matches() * 1e3), f"{timing.megabytes:.1f}"]


def seconds_in_two_processes(line: str) -> float:
    remove_databases()
    started = time.perf_counter()
    processes = [subprocess.Popen(f"./kumite {line} --seed 1 --threads 1 --db {number}.db".split(),
                                  stdout=subprocess.DEVNULL) for number in range(2)]
    if any([process.wait() for process in processes]):
        sys.exit(f"failed: kumite {line}")
    return time.perf_counter() - started


def threads(size: float) -> Table:
    """Medians of runs taken in turn. Two processes share nothing, and show what the machine allows."""
    def row(name: str, repeats: int, on_one: Callable[[], float], on_two: Callable[[], float]) -> list[str]:
        pairs = [(on_one(), on_two()) for _ in range(repeats)]
        one, two = statistics.median(pair[0] for pair in pairs), statistics.median(pair[1] for pair in pairs)
        return [name, duration(one), duration(two), f"{one / two:.2f}"]

    yield ["Command", ">One core", ">Two cores", ">Ratio"]
    compare = "compare puzzle normal normal"
    games = games_lasting(2.5 * size, compare)
    whole, half = f"{compare} --games {games}", f"{compare} --games {games // 2}"
    yield row(f"`{whole}`", 5, lambda: play(whole).wall, lambda: play(whole, 2).wall)
    yield row("The same, as two processes with half the games each", REPEATS,
              lambda: play(whole).wall, lambda: seconds_in_two_processes(half))
    tune = f"tune puzzle normal -o tuned.ini --games {int(20000 * size)}"
    yield row(f"`{tune}`", REPEATS, lambda: play(tune).wall, lambda: play(tune, 2).wall)


def starting(_: float) -> Table:
    """A small `compare` on two threads and a new database: the median of five."""
    yield ["Way in", "`compare`", ">Time"]
    ways = [("Built in", "puzzle normal easy --games 20", ""),
            ("Built in", "tactics normal easy --games 10", ""),
            ("Built in", "nations normal easy --games 4", ""),
            ("Plugin", "./tetromino.so dellacherie.ini --games 10", ""),
            ("External program", f"{RELAY} --games 20", "")]
    if has_mpi():
        ways.append(("Two ranks of MPI", "puzzle normal easy --games 20", MPIRUN))
    for way, line, launcher in ways:
        yield [way, f"`{line}`", duration(typical(lambda: play(f"compare {line}", 2, launcher), 5).wall)]


def storing(size: float) -> Table:
    """Games that cost next to nothing, on one thread: matches stored a second, and peak memory."""
    yield ["Work", ">Small", ">Ten times as large"]
    sweep = "sweep ./dice.so keen.ini --vary pips=1..10:1 --games 10 --vary place=1..{}:1"
    works = [("A plugin", f"compare {DICE} --games {{}}", 100000, ""),
             ("The same, solo", f"compare {DICE} --set seats=1 --games {{}}", 20000, ""),
             ("The same, with 20 agents", f"compare ./dice.so {'keen.ini ' * 20} --games {{}}", 200, ""),
             ("A `sweep`, with 10 games a point", sweep, 100, ""),
             ("An external program", f"compare {RELAY} --games {{}}", 20000, ""),
             ("A `tune` of 200 weights in it",
              "tune cmd:./trivial_game wide.ini -o out.ini --check 0 --games {}", 3000, "")]
    if has_mpi():
        works.append(("A plugin, on two ranks of MPI", f"compare {DICE} --games {{}}", 30000, MPIRUN))
    for work, line, count, launcher in works:
        cells = []
        for times in (1, 10):
            timing = play(line.format(max(1, int(count * size)) * times), 1, launcher)
            stored = stored_matches()
            cells.append(f"{stored:,} at {figure(stored / timing.wall)}/s, {timing.megabytes:.0f} MB")
        yield [work, *cells]


def seconds_of(sql: str) -> float:
    started = time.perf_counter()
    with contextlib.closing(sqlite3.connect("kumite.db")) as database:
        for _ in database.execute(sql):
            pass
    return time.perf_counter() - started


def read_back(games: int) -> dict[str, str]:
    play(f"compare {DICE} --games {games}")
    run(f"sweep ./dice.so keen.ini --vary pips=1..{max(2, games // 1000)}:1 --games 100 --seed 1")
    run(f"tune ./dice.so idle.ini -o out.ini --games {max(100, games // 10)} --seed 1")
    lines = ["runs", "show 1", "plot 1 -o plot.svg", "report 1 -o report.html", "export 1",
             "replay 1:0 --verify", "compare puzzle normal easy --games 20"]
    costs = {f"`{line}`": cost(run(line)) for line in lines}
    for view, number in [("results", 1), ("win_rates", 1), ("sweep_points", 2), ("agents", 2),
                         ("tuning_progress", 3), ("coefficients", 3)]:
        sql = f"SELECT * FROM {view} WHERE run = {number}"
        costs[f"`{sql}`"] = duration(seconds_of(sql))
    return costs | {"`delete 1`": cost(run("delete 1 --yes"))}


def reading(size: float) -> Table:
    """Run 1 compares, run 2 sweeps with 100 games a point, and run 3 tunes. Those two are a tenth as long."""
    small, large = max(10, int(10_000 * size)), int(1_000_000 * size)
    yield ["Command, or query from Python", f">{small:,} matches", f">{large:,} matches"]
    costs = read_back(small), read_back(large)
    for what in costs[0]:
        yield [what, costs[0][what], costs[1][what]]


def commands(_: float) -> Table:
    """The other commands, on one thread. Those that take a match have one between `normal` agents."""
    games = [("puzzle", ""), ("tactics", ""), ("tactics", "units=640"), ("nations", ""),
             ("nations", "nations=8")]
    lines = ["replay 1:0 --verify", "explain --match 1:0 --decision 10", "replay 1:0 -o match.html"]
    yield ["Game", *(f">`{line}`" for line in lines), ">`list`", ">`check`"]
    for game, option in games:
        settings = option and f"--set {option}"
        play(f"compare {game} normal normal --games 1 {settings}")
        yield [f"`{game}`" + (option and f", `{option}`"),
               *(cost(run(line)) for line in [*lines, f"list {game}", f"check {game} {settings}"])]


def print_table(table: Callable[[float], Table], size: float) -> None:
    print(f"## {table.__name__.capitalize()}\n\n{table.__doc__}\n")
    rows = table(size)
    titles = next(rows)
    print("| " + " | ".join(title.removeprefix(">") for title in titles) + " |")
    print("|" + "|".join("--:" if title.startswith(">") else "---" for title in titles) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
    print()


def main() -> None:
    tables = {table.__name__: table for table in (matches, threads, starting, storing, reading, commands)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--table", action="append", choices=tables, help="only this one; may be repeated")
    parser.add_argument("--size", type=float, default=1, help="scales the number of games")
    asked = parser.parse_args()
    build = asked.build.resolve()
    files = [build / "kumite", build / "tetromino.so", build / "tests/dice.so",
             build / "tests/programs/trivial_game",
             Path(__file__).resolve().parents[2] / "games/examples/tetromino/dellacherie.ini"]
    os.environ |= {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
    with tempfile.TemporaryDirectory(dir=build) as folder:
        os.chdir(folder)
        for file in files:
            Path(file.name).symlink_to(file)
        for name, text in AGENTS.items():
            Path(name).write_text(text)
        for name in asked.table or tables:
            print_table(tables[name], asked.size)


if __name__ == "__main__":
    main()
