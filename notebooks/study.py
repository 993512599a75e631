"""What the notebooks share: running kumite, reading its views, and drawing.

KUMITE in the environment names the program. KUMITE_EFFORT multiplies every
count of games: 10 for narrower intervals, 0.01 to see that all still runs.
"""

import json
import math
import os
import resource
import shlex
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt  # type: ignore[import]
import pandas as pd  # type: ignore[import]
from matplotlib.ticker import PercentFormatter  # type: ignore[import]

BUILT = Path(__file__).resolve().parent.parent / "build" / "kumite"
PROGRAM = os.environ.get("KUMITE", str(BUILT) if BUILT.exists() else "kumite")
EFFORT = float(os.environ.get("KUMITE_EFFORT", 1))

# Those of kumite's own plots, which colour-blind readers can tell apart.
BLUE, ORANGE, GREY = "#0072B2", "#D55E00", "#7B8794"

# These change how much is played, or where, but not what is asked.
INCIDENTAL_FLAGS = {"--games", "--check", "--seed", "--threads", "--db"}

plt.rcParams.update({
    "axes.spines.top": False, "axes.spines.right": False,
    "axes.titlelocation": "left", "axes.titleweight": "bold",
    "axes.titlesize": 11, "axes.grid": True, "axes.axisbelow": True,
    "grid.color": "#E4E7EB", "figure.facecolor": "white",
})


def scaled(count: int) -> int:
    """A count at the chosen effort."""
    return max(2, round(count * EFFORT))


def kumite(*words: str, database: Path | None = None) -> Any:
    """Runs a command, and returns its JSON."""
    command = [PROGRAM, *words, "--json"]
    if database:
        command += ["--db", str(database)]
    finished = subprocess.run(command, capture_output=True, encoding="utf-8")
    if finished.returncode:
        raise RuntimeError(finished.stderr.strip())
    return json.loads(finished.stdout)


def query(database: Path, sql: str, **values: object) -> pd.DataFrame:
    address = f"{database.resolve().as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True)) as connection:
        return pd.read_sql_query(sql, connection, params=values)


def question_of(words: Iterable[str]) -> list[str]:
    """A command's words, less those that leave its question the same."""
    kept, rest = [], iter(words)
    for word in rest:
        parts = word.split("=", 1) if word.startswith("--") else [word]
        if parts[0] in INCIDENTAL_FLAGS:
            if len(parts) == 1:
                next(rest, None)
        elif word != "--json":
            kept += parts
    return kept


@dataclass(frozen=True)
class Run:
    database: Path
    summary: dict[str, Any]  # what --json prints

    def table(self, key: str) -> pd.DataFrame:
        """A list of the summary. A sweep's values become columns."""
        rows = [{**row.get("values", {}), **row} for row in self.summary[key]]
        return pd.DataFrame([
            {name: math.nan if value is None else value
             for name, value in row.items()} for row in rows])

    def sql(self, sql: str) -> pd.DataFrame:
        """A query over the views, in which :run is this run."""
        return query(self.database, sql, run=self.summary["run"])

    def explain(self, match: int, decision: int) -> Any:
        return kumite("explain", "--all",
                      f"--match={self.summary['run']}:{match}",
                      f"--decision={decision}", database=self.database)


class Study:
    """Plays runs in a database that goes when the notebook closes.

    Given a database of the user's, it takes from there any finished run that
    asked the same question, at whatever size, and with the agents as they were
    then. It never writes there.
    """

    def __init__(self, database: str | None = None, seed: int = 1) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="kumite-")
        self._own = Path(self._folder.name) / "study.db"
        self._given = Path(database).expanduser() if database else None
        if self._given and not self._given.is_file():
            raise FileNotFoundError(f"there is no database {database}")
        self.seed = seed

    def run(self, line: str, games: int, seed: int | None = None) -> Run:
        """The run of a command, which is typed as after `kumite`."""
        found = self._find(line)
        if found:
            return found
        words = self._words(line, games, seed)
        print("$ kumite", shlex.join(words))
        return Run(self._own, kumite(*words, database=self._own))

    def ablate(self, game_and_agent: str, games: int) -> pd.DataFrame:
        """A row for each weight, the most missed first, with its sign."""
        run = self.run(f"sweep {game_and_agent} --ablate", games)
        points = run.table("points")[["score", "score_lo", "score_hi", "los"]]
        weights = run.table("ranking").join(points, on="point")
        return weights.assign(sign=clear_signs(weights))

    def timed(self, line: str, games: int) -> tuple[Run, float]:
        """Always plays, on one thread. Also gives the processor seconds."""
        words = [*self._words(line, games, None), "--threads", "1"]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run = Run(self._own, kumite(*words, database=self._own))
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return run, (after.ru_utime + after.ru_stime
                     - before.ru_utime - before.ru_stime)

    def _words(self, line: str, games: int, seed: int | None) -> list[str]:
        words = shlex.split(line)
        # A study reads every point of a sweep, and picks no winner.
        unchecked = ["--check", "0"] if words[0] == "sweep" else []
        return [*words, *unchecked, "--games", str(scaled(games)),
                "--seed", str(self.seed if seed is None else seed)]

    def _find(self, line: str) -> Run | None:
        if not self._given:
            return None
        wanted = question_of(shlex.split(line))
        runs = query(self._given, "SELECT * FROM runs WHERE status = 'done' "
                                  "ORDER BY run DESC")
        for run in runs.itertuples():
            if question_of(shlex.split(run.command_line)[1:]) == wanted:
                print(f"Your run {run.run} of {run.started}:",
                      run.command_line)
                return Run(self._given,
                           kumite("show", str(run.run), database=self._given))
        return None


def interval_signs(pairings: pd.DataFrame) -> pd.Series:
    """1 where the whole interval is above even, -1 where below, or else 0."""
    return 1 * (pairings.score_lo > 0.5) - 1 * (pairings.score_hi < 0.5)


def clear_signs(pairings: pd.DataFrame) -> pd.Series:
    """The same, for many pairings that are judged at once.

    By Holm's method: the chance of even one false call among them all is 5%.
    With a handful of games `los` is too bold, so the interval must agree.
    """
    chance = 2 * (0.5 - (pairings.los - 0.5).abs())
    signs = pd.Series(0, index=pairings.index)
    for place, row in enumerate(chance.dropna().sort_values().index):
        if chance[row] > 0.05 / (len(pairings) - place):
            break
        signs[row] = 1 if pairings.los[row] > 0.5 else -1
    return signs.where(signs == interval_signs(pairings), 0)


def estimate(row: Any, key: str, style: str = ".1%") -> str:
    """KEY with the interval from KEY_lo to KEY_hi, or the end that it has."""
    value, low, high = (row[key + end] for end in ("", "_lo", "_hi"))
    if pd.notna(low) and pd.notna(high):
        return f"{value:{style}} ({low:{style}} to {high:{style}})"
    for words, figure in ("", value), ("at least ", low), ("at most ", high):
        if pd.notna(figure):
            return f"{words}{figure:{style}}"
    return "unknown"


def listing(names: Iterable[object], empty: str = "none") -> str:
    """a, b and c."""
    *others, last = [str(name) for name in names] or [empty]
    return f"{', '.join(others)} and {last}" if others else last


@dataclass(frozen=True)
class Answer:
    """Sentences that were worked out from the results, shown as a list."""

    points: Sequence[str]

    def _repr_markdown_(self) -> str:
        return "\n".join(f"- {point}" for point in self.points)

    def __repr__(self) -> str:
        return self._repr_markdown_()


def panels(count: int, height: float = 3.0) -> Any:
    """So many plots, side by side."""
    _, axes = plt.subplots(1, count, figsize=(min(11, 7 * count), height),
                           squeeze=False, layout="constrained")
    return axes[0]


def draw_intervals(axes: Any, labels: Iterable[object], rows: pd.DataFrame,
                   signs: Iterable[int], title: str) -> None:
    """Each row's score and interval, from the top down, coloured by sign."""
    colours = [(GREY, BLUE, ORANGE)[sign] for sign in signs]
    places = range(len(rows))
    axes.axvline(0.5, color="black", linestyle="--", linewidth=0.8)
    axes.hlines(places, rows.score_lo, rows.score_hi, colors=colours)
    axes.scatter(rows.score, places, c=colours, zorder=3)
    axes.set_yticks(places, [plain(label) for label in labels])
    axes.set(ylim=(len(rows) - 0.4, -0.6), title=plain(title))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def draw_curve(axes: Any, x: pd.Series, rows: pd.DataFrame,
               title: str) -> None:
    """The rows' score over x, with its 95% band."""
    axes.axhline(0.5, color="black", linestyle="--", linewidth=0.8)
    axes.fill_between(x, rows.score_lo, rows.score_hi, color=BLUE, alpha=0.15,
                      linewidth=0)
    axes.plot(x, rows.score, "o-", color=BLUE)
    axes.set(xlabel=plain(x.name), title=plain(title))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def plain(text: object) -> str:
    """Keeps Matplotlib from reading a name as mathematics."""
    return str(text).replace("$", r"\$")
