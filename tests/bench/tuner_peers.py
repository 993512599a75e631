"""Measures kumite's tuner against pycma and Optuna, which must be installed.

docs/tuners.md has the figures. Run it from the top of the tree.
"""
import argparse
import importlib
import itertools
import json
import math
import statistics
import struct
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

# By name, so that the type checker does not need them installed.
cma = importlib.import_module("cma")
optuna = importlib.import_module("optuna")

Point = list[float]  # each weight's range is scaled to [-1, 1]
Play = Callable[[Point, Point, int], float]  # (point, rival, games) -> score
Weights = dict[str, float]

TUNERS = "build/tests/bench/tuners"
OPTUNA_TRIALS = 100


def tune_by_pycma(play: Play, start: Point, games: int, seed: int) -> Point:
    """Each candidate plays the current mean, which is also the answer.

    pycma has no default for the first step size or the games per candidate.
    These were the best of eight settings on the basic landscapes.
    """
    options = {"bounds": [-1, 1], "seed": seed + 1, "verbose": -9}
    strategy = cma.CMAEvolutionStrategy(start, 0.15, options)
    each = 2 * math.ceil(2 * math.sqrt(games) / strategy.popsize)
    for _ in range(math.ceil(games / (each * strategy.popsize))):
        mean = list(strategy.result.xfavorite)
        points = strategy.ask()
        strategy.tell(points, [-play(list(x), mean, each) for x in points])
    return list(strategy.result.xfavorite)


def tune_by_optuna(play: Play, start: Point, games: int, seed: int) -> Point:
    """Each trial of the default sampler plays the start. The best one wins."""
    names = [str(i) for i in range(len(start))]

    def objective(trial: Any) -> float:
        point = [trial.suggest_float(name, -1, 1) for name in names]
        return play(point, start, games // OPTUNA_TRIALS)

    sampler = optuna.samplers.TPESampler(seed=seed)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.enqueue_trial(dict(zip(names, start)))
    study.optimize(objective, n_trials=OPTUNA_TRIALS)
    return [study.best_params[name] for name in names]


PEERS = {"pycma": tune_by_pycma, "optuna": tune_by_optuna}


def landscape_loss(peer: str, problem: str, games: int, seed: int) -> float:
    shape, size = problem.split()
    command = [TUNERS, "serve", shape, size, str(seed)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as server:
        def read(count: int) -> Point:
            assert server.stdout
            reply = server.stdout.read(8 * count)
            return list(struct.unpack(f"{count}d", reply))

        def score_and_loss(point: Point, rival: Point, count: int) -> Point:
            assert server.stdin
            request = [count, *point, *rival]
            server.stdin.write(struct.pack(f"{len(request)}d", *request))
            server.stdin.flush()
            return read(2)

        best = PEERS[peer](lambda a, b, count: score_and_loss(a, b, count)[0],
                           read(int(size)), games, seed)
        return max(0.01, score_and_loss(best, best, 1)[1])


def measure_landscapes(options: argparse.Namespace) -> None:
    problems = subprocess.check_output([TUNERS, options.set], text=True)
    for peer in options.peer or PEERS:
        losses = [landscape_loss(peer, problem, options.games, seed)
                  for problem in problems.splitlines()
                  for seed in options.seeds]
        print(f"{peer:8}{statistics.geometric_mean(losses):9.3g}")


class Arena:
    """A built-in game and one of its presets, through the command line."""

    def __init__(self, game: str, preset: str, folder: Path) -> None:
        self.game, self.preset, self.folder = game, preset, folder
        self.seeds = itertools.count(1000)

    def kumite(self, command: str, *words: object) -> Any:
        line = ["build/kumite", command, self.game, *map(str, words),
                "--json", "--db", str(self.folder / "peers.db")]
        return json.loads(subprocess.check_output(line))

    def tune(self, games: int, seed: int, *words: str) -> Any:
        return self.kumite("tune", self.preset, "-o", self.folder / "out.ini",
                           "--games", games, "--check", 0, "--seed", seed,
                           *words)

    def write(self, name: str, weights: Weights) -> Path:
        lines = [f"game = {self.game}", f"extends = {self.preset}",
                 "[weights]", *(f"{k} = {v:.9g}" for k, v in weights.items())]
        path = self.folder / f"{name}.ini"
        path.write_text("\n".join(lines) + "\n")
        return path

    def score(self, a: Weights, b: Weights, games: int) -> float:
        result = self.kumite("compare", self.write("a", a), self.write("b", b),
                             "--games", games, "--seed", next(self.seeds))
        return float(result["pairings"][0]["score"])


def tune_by_peer(arena: Arena, peer: str, axes: list[Any], games: int,
                 seed: int) -> Weights:
    """The peer searches the ranges that `kumite tune` chose."""
    ranges = [((axis["high"] + axis["low"]) / 2,
               (axis["high"] - axis["low"]) / 2) for axis in axes]

    def weights(point: Point) -> Weights:
        return {axis["name"]: middle + x * reach
                for axis, (middle, reach), x in zip(axes, ranges, point)}

    def play(point: Point, rival: Point, count: int) -> float:
        return arena.score(weights(point), weights(rival), count)

    start = [(axis["start"] - middle) / reach
             for axis, (middle, reach) in zip(axes, ranges)]
    return weights(PEERS[peer](play, start, games, seed))


def duel_peers(arena: Arena, options: argparse.Namespace, seed: int) -> None:
    flags = ["--all-features"] if options.all_features else []
    ours = arena.tune(options.games // 2, seed, *flags)
    print(f"seed {seed}:", end="")
    for peer in options.peer or ["spsa", *PEERS]:
        if peer in PEERS:
            theirs = tune_by_peer(arena, peer, ours["axes"], options.games,
                                  seed)
        else:
            theirs = arena.tune(options.games, seed, "--method", peer,
                                *flags)["weights"]
        score = arena.score(ours["weights"], theirs, options.check)
        print(f"  {score:.1%} against {peer}", end="", flush=True)
    print()


def measure_game(options: argparse.Namespace) -> None:
    for seed in options.seeds:
        with tempfile.TemporaryDirectory() as folder:
            arena = Arena(options.game, options.preset, Path(folder))
            duel_peers(arena, options, seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    modes = parser.add_subparsers(dest="mode", required=True)
    landscapes = modes.add_parser("landscapes", help="Elo left on the table")
    landscapes.add_argument("set")
    landscapes.set_defaults(measure=measure_landscapes)
    game = modes.add_parser(
        "game", help="the default tuner's score, given half the games")
    game.add_argument("game")
    game.add_argument("preset")
    game.add_argument("--all-features", action="store_true")
    game.add_argument("--check", type=int, default=1000,
                      help="games between the two results")
    game.set_defaults(measure=measure_game)
    for mode in landscapes, game:
        mode.add_argument("games", type=int)
        mode.add_argument("seeds", type=int, nargs="+")
        mode.add_argument("--peer", action="append", help="only these")
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    options = parser.parse_args()
    options.measure(options)


if __name__ == "__main__":
    main()
