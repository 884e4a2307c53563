"""Is what advice calls 70% won 70% of the time? Run `python benchmarks/calibration.py`.

Experts play hands of Treason and matches of Troika. In each, one decision is picked at random. The
win share that advice gives the move that was made is set against what that player went on to win.
"""

import argparse
import json
import random
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

import simulator
from simulator.engine.seats import at_seat
from simulator.games.board import Board
from simulator.games.game import decisions_of
from simulator.running.executor import Executor
from simulator.studies.advise.valuation import Adviser
from simulator.studies.core.setting import read
from simulator.studies.replay.lines import replay_all

HANDS_PICKED_FROM = {"treason": 1, "troika": 8}


def forecasts(game: str, contests: int, worlds: int) -> Iterator[tuple[float, float]]:
    """Yield each predicted win share, with the one that came about."""
    setting, chance = read(Executor(1), game, 1), random.Random(0)
    adviser, sides = Adviser(setting, *setting.players("expert")), setting.options.sides
    decisions = len(decisions_of(setting.game, setting.options, setting.unit))
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "hands.jsonl"
        simulator.run(game, "expert", "expert", contests, seed=1, log=log)
        lines = [json.loads(line) for line in log.read_text().splitlines()]
    for index, contest in groupby(lines, lambda line: line["index"]):
        # The pick must not depend on how long the contest went on, which tells who won.
        hand, number = chance.randrange(HANDS_PICKED_FROM[game]), chance.randrange(decisions)
        boards = [x.board for x in replay_all(setting.game, setting.options, setting.unit, contest)]
        moves = [x for board in boards[hand:][:1] for x in board.moves if x.number <= number]
        if moves and moves[-1].number == number:
            *earlier, move = moves
            board = Board(replace(boards[hand].position, moves=[x.choice for x in earlier]))
            board.state.options = move.choice  # To save time, the others are not judged.
            (judged,) = adviser.advise(board, worlds, index).options
            winners = [at_seat(boards[-1].state.contest_winners, side) for side in range(sides)]
            yield judged.win_share.value, winners[move.seat % sides] / sum(winners)


def show(game: str, contests: int, worlds: int) -> None:
    predicted, won = np.array(list(forecasts(game, contests, worlds))).T
    tenths = np.minimum(predicted * 10, 9).astype(int)
    print(f"\n{game}: {len(won):,} positions, {worlds:,} worlds each\n")
    print("| called | positions | predicted | won |\n| --- | --- | --- | --- |")
    for tenth in np.unique(tenths):
        own = tenths == tenth
        margin = 1.96 * (won - predicted)[own].std() / np.sqrt(own.sum())
        figures = f"{predicted[own].mean():.1%} | {won[own].mean():.1%} ± {100 * margin:.1f}"
        print(f"| {10 * tenth} to {10 * tenth + 10}% | {own.sum():,} | {figures} |")
    (slope, _), spread = np.polyfit(predicted, won, 1, cov=True)
    print(f"\nSlope of won on predicted: {slope:.3f} ± {1.96 * np.sqrt(spread[0, 0]):.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=HANDS_PICKED_FROM, action="append")
    parser.add_argument("--contests", type=int, default=3000)
    parser.add_argument("--worlds", type=int, default=1000)
    given = parser.parse_args()
    for name in given.game or HANDS_PICKED_FROM:
        show(name, given.contests, given.worlds)
