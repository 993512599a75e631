"""Kills runs at random moments, and checks that resuming changes nothing.

usage: python3 tests/bench/kills.py build/kumite [--kills 100]
"""
import argparse
import contextlib
import itertools
import json
import os
import pathlib
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from typing import Any

AGENTS = {
    "keen.ini": "[weights]\npips = 1\nplace = 0.25\n",
    "idle.ini": "; Lazy.\nextends = keen.ini\n[weights]\nplace = 2\n",
}
LOG = pathlib.Path("finished.log")


def be_the_game() -> None:
    """Logs when each match ends, which shows how much a kill has lost."""
    input()
    print('{"seats": 2}', flush=True)
    with LOG.open("a", buffering=1) as log:
        for line in sys.stdin:
            match = json.loads(line)
            dice = random.Random(match["seed"])
            scores = [
                dice.gauss(0, 1) - abs(player["weights"]["place"])
                for player in match["players"]
            ]
            time.sleep(0.0005)
            print(time.monotonic(), file=log)
            print(json.dumps({"scores": scores}), flush=True)


def commands(size: float) -> Iterator[list[str]]:
    """Each kind of run in each kind of game, of a second or two at size 1."""
    external = "cmd:python3 game.py --game"
    long_matches = ["--set", "rounds=100"]
    games: list[tuple[str, str, str, str, list[str], int]] = [
        ("./dice.so", "keen.ini", "idle.ini", "place", long_matches, 40000),
        ("puzzle", "hard", "normal", "search.noise", [], 4000),
        (external, "keen.ini", "idle.ini", "place", [], 2000),
    ]
    for game, strong, weak, factor, options, count in games:
        count = int(count * size)
        by = ["--by", "place=0,9"] if game.startswith("cmd:") else []
        within = min(25, round(250 / count**0.5))
        levels = ["--win-rate", "30,50", "--within", within, "-o", "out"]
        tuned = ["-o", "out/tuned.ini", "--check", count // 4]
        steps = f"{factor}=0..1:0.25"
        runs: list[list[object]] = [
            ["compare", strong, weak, "--games", count],
            ["tune", weak, *tuned, "--games", count // 2],
            ["sweep", strong, "--vary", steps, "--games", count // 7],
            ["calibrate", strong, "--against", weak, *levels, *by],
            [
                "compare",
                strong,
                strong,
                weak,
                "--sprt",
                "0,5",
                "--games",
                count,
            ],
        ]
        for run in runs:
            words = [str(word) for word in run]
            yield words[:1] + [game] + words[1:] + options


def query(sql: str) -> list[Any]:
    with contextlib.closing(sqlite3.connect("kumite.db")) as database:
        return database.execute(sql).fetchall()


def stored_matches() -> int | None:
    """None until the run itself is stored."""
    if not query("SELECT 1 FROM sqlite_schema") or not query(
        "SELECT 1 FROM runs"
    ):
        return None
    return int(query("SELECT count(DISTINCT match) FROM results")[0][0])


def outcome() -> object:
    files = {
        path.name: path.read_bytes()
        for path in pathlib.Path("out").glob("*.ini")
    }
    views = ["results", "coefficients", "win_rates", "sweep_points", "tuning_progress"]
    return (
        [query(f"SELECT * FROM {view}") for view in views],
        query("SELECT status FROM runs"),
        files,
    )


def clear() -> None:
    for path in pathlib.Path().glob("kumite.db*"):
        path.unlink()
    shutil.rmtree("out", ignore_errors=True)
    pathlib.Path("out").mkdir()


def play(words: list[str], seconds: float | None = None) -> float | None:
    """Returns when it was killed, or None if it finished first."""
    LOG.unlink(missing_ok=True)
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            process.kill()
            return time.monotonic()
    if status != 0:
        sys.exit(f"{words} exited with {status}")
    return None


def seconds_lost(killed: float, newly_stored: int) -> float:
    ends = sorted(map(float, LOG.read_text().split())) if LOG.exists() else []
    return killed - ends[newly_stored] if newly_stored < len(ends) else 0


def try_command(
    kumite: str, words: list[str], kills: int, chance: random.Random
) -> float:
    """Kills it so many times. Returns the most that one was seen to lose."""
    clear()
    started = time.monotonic()
    play([kumite, *words])
    seconds, expected, worst = time.monotonic() - started, outcome(), 0.0
    while kills:
        clear()
        before: int | None = None
        while True:
            line = words if before is None else ["resume"]
            killed = play(
                [kumite, *line], chance.uniform(0, seconds) if kills else None
            )
            if not killed:
                break
            kills -= 1
            if query("PRAGMA integrity_check") != [("ok",)]:
                sys.exit(f"{words}: the database is damaged")
            after = stored_matches()
            # A sequential test plays some matches that it does not keep.
            if "--sprt" not in words:
                worst = max(
                    worst, seconds_lost(killed, (after or 0) - (before or 0))
                )
            before = after
        if outcome() != expected:
            sys.exit(f"{words}: the resumed run differs")
    return worst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kumite", type=pathlib.Path)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--size", type=float, default=1)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    kumite, script = asked.kumite.resolve(), pathlib.Path(__file__).resolve()
    chance = random.Random(asked.seed)
    lines, worst = (
        list(itertools.islice(commands(asked.size), asked.kills)),
        0.0,
    )
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        shutil.copy(kumite.parent / "tests/dice.so", ".")
        shutil.copy(script, "game.py")
        for name, text in AGENTS.items():
            pathlib.Path(name).write_text(text)
        for number, words in enumerate(lines):
            kills = len(range(number, asked.kills, len(lines)))
            print(f"{kills} kills: kumite", *words, flush=True)
            words += ["--seed", str(asked.seed), "--threads", "1"]
            worst = max(worst, try_command(str(kumite), words, kills, chance))
    print("Every database is sound, and every resumed run is equal.")
    if worst:
        print(f"The external game lost at most the last {worst:.2f} s.")


if sys.argv[1:] == ["--game"]:
    be_the_game()
else:
    main()
