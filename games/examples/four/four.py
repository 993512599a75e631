#!/usr/bin/env python3
"""Four in a row, as an external game. docs/external.md has the protocol.

    kumite compare 'cmd:python3 four.py' novice.ini careful.ini --set width=8
"""

import json
import random
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

VERSION = "1"  # raise it whenever a seed could go another way
OPTIONS = {"width": 7, "height": 6, "random_moves": 2}

Weights = Mapping[str, float]


class Board:
    """A set of cells is an int. Each column has a bit for each of its cells,
    from the bottom up, and a spare one that keeps it apart from the next."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.stride = height + 1
        self.bottom = sum(1 << x * self.stride for x in range(width))
        self.cells = self.bottom * ((1 << height) - 1)

    def landings(self, taken: int) -> Iterator[int]:
        """The lowest free cell of each column that has one."""
        rest = (taken + self.bottom) & self.cells
        while rest:
            yield rest & -rest
            rest &= rest - 1

    def off_centre(self, cell: int) -> float:
        column = (cell.bit_length() - 1) // self.stride
        return abs(column - (self.width - 1) / 2)

    def completions(self, discs: int) -> int:
        """The cells that would make four in a row with three of `discs`."""
        found = 0
        for step in (1, self.stride - 1, self.stride, self.stride + 1):
            up, down = discs << step, discs >> step
            found |= up & (up << step) & (up << 2 * step | down)
            found |= down & (down >> step) & (down >> 2 * step | up)
        return found & self.cells


@dataclass
class Move:
    board: Board
    cell: int
    own: int  # the mover's discs, before the move
    theirs: int

    def wins(self) -> bool:
        return bool(self.board.completions(self.own) & self.cell)

    def blocks(self) -> bool:
        return bool(self.board.completions(self.theirs) & self.cell)

    def opens(self) -> bool:
        """The opponent can then win on top of it."""
        return bool(self.board.completions(self.theirs) & self.cell << 1)

    def threats(self) -> int:
        """The free cells that would then win for the mover."""
        own = self.own | self.cell
        free = ~(own | self.theirs)
        return bin(self.board.completions(own) & free).count("1")

    def off_centre(self) -> float:
        return self.board.off_centre(self.cell)


FEATURES: dict[str, Callable[[Move], float]] = {
    "wins": Move.wins,
    "blocks": Move.blocks,
    "opens": Move.opens,
    "threats": Move.threats,
    "off_centre": Move.off_centre,
}


def worth(move: Move, weights: Weights) -> float:
    return sum(weights[name] * FEATURES[name](move) for name in weights)


def play(board: Board, random_moves: int, players: list[Weights],
         seed: int) -> dict[str, object]:
    luck = random.Random(seed)  # all chance comes from the seed
    discs = [0, 0]
    scores = [0, 0]
    ticks = 0
    while not any(scores):
        seat = ticks % 2
        moves = [Move(board, cell, discs[seat], discs[1 - seat])
                 for cell in board.landings(discs[0] | discs[1])]
        if not moves:
            break
        luck.shuffle(moves)  # so that ties favour neither side of the board
        weights = players[seat] if ticks >= random_moves else {}
        move = max(moves, key=lambda move: worth(move, weights))
        scores[seat] = int(move.wins())
        discs[seat] |= move.cell
        ticks += 1
    return {"scores": scores, "ticks": ticks, "hash": str(discs),
            "ending": "four in a row" if any(scores) else "board full"}


def check_names(what: str, given: Mapping[str, object],
                known: Mapping[str, object]) -> None:
    """kumite passes on any name, so only the game can catch a misspelling."""
    for name in given:
        if name not in known:
            sys.exit(f"unknown {what} '{name}'; there are {', '.join(known)}")


def answer(message: Mapping[str, object]) -> None:
    print(json.dumps(message), flush=True)


def main() -> None:
    options = OPTIONS | json.loads(sys.stdin.readline())["options"]
    check_names("option", options, OPTIONS)
    for name, value in options.items():
        if not isinstance(value, int) or not 0 <= value <= 30:
            sys.exit(f"{name} must be a whole number from 0 to 30")
    board = Board(options["width"], options["height"])
    answer({"seats": 2, "version": VERSION})
    for line in sys.stdin:
        request = json.loads(line)
        players = [player["weights"] for player in request["players"]]
        for weights in players:
            check_names("weight", weights, FEATURES)
        answer(play(board, options["random_moves"], players, request["seed"]))


if __name__ == "__main__":
    main()
