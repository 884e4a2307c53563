"""Is what advice calls 70% won 70% of the time? Run `python benchmarks/calibration.py`.

Experts play hands of Treason and matches of Troika. In each, one choice is picked at random. The
win share that advice gives the move that was made is set against what that player went on to win.
So is the chance that it gives the player on their left of having a key card. To see the check fail,
add `--against steady`, which tells advice wrongly who the others are.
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
from scipy.stats import chi2

import simulator
from simulator.engine.seats import at_seat
from simulator.games.board import Board
from simulator.running.executor import Executor
from simulator.studies.advise.valuation import Adviser
from simulator.studies.core.setting import Setting, read
from simulator.studies.replay.lines import Contest, replay_all

# A choice is picked from among so many hands, and so many moves of each.
PICKED_FROM = {"treason": (1, 51), "troika": (8, 37)}

Forecast = tuple[float, float]  # It has the chance that was given, and what came about.


def positions(setting: Setting, wanted: int) -> Iterator[tuple[Board, int, float]]:
    """Yield boards, each with the move that was made and the share that its player won."""
    game, sides, chance = setting.game, setting.options.sides, random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "hands.jsonl"
        simulator.run(game.name, "expert", "expert", 3 * wanted, seed=1, log=log, jobs=1)
        lines = map(json.loads, log.read_text().splitlines())
    for contest in (list(own) for _, own in groupby(lines, lambda line: line["index"])):
        # The pick must not depend on how long the contest went on, which tells who won.
        hand, turn = map(chance.randrange, PICKED_FROM[game.name])
        if hand >= len(contest) or turn >= len((picked := finished(setting, contest, hand)).moves):
            continue
        *earlier, move = picked.moves[: turn + 1]
        board = Board(replace(picked.position, moves=[x.choice for x in earlier]))
        if len(board.options) > 1:
            end = finished(setting, contest, len(contest) - 1).state
            winners = [at_seat(end.contest_winners, side) for side in range(sides)]
            yield board, move.choice, winners[move.seat % sides] / sum(winners)


def finished(setting: Setting, contest: Contest, hand: int) -> Board:
    score = {"scores": contest[hand - 1]["scores"]} if hand else {}
    return next(
        replay_all(setting.game, setting.options, setting.unit, [contest[hand]], score)
    ).board


def forecasts(game: str, wanted: int, worlds: int, against: str) -> dict[str, list[Forecast]]:
    setting = read(Executor(1), game, 1)
    expert, others = setting.players(["expert", against])
    adviser = Adviser(setting, expert, None if against == "expert" else others)
    shares, holders = [], []
    for seed, (board, move, won) in zip(range(wanted), positions(setting, wanted), strict=False):
        board.state.options = move  # To save time, the other options are not played out.
        advice = adviser.advise(board, worlds, seed)
        shares.append((advice.options[0].win_share.value, won))
        if advice.holders:
            left, card = (board.state.seat + 1) % setting.options.pack.seats, min(advice.holders)
            holders.append((advice.holders[card][left].value, board.state.held[left] & card != 0))
    return {"win share": shares, "who has a key card": holders}


def show(title: str, found: list[Forecast]) -> None:
    called, came = np.array(found).T
    tenths, misses, squares = np.minimum(called * 10, 9).astype(int), came - called, []
    print(f"\n{title}: {len(found):,} positions\n")
    print("| band | positions | called | came about |\n| --- | --- | --- | --- |")
    for tenth in np.unique(tenths):
        own = tenths == tenth
        error = max(np.sqrt(np.square(misses[own]).sum()), 1) / own.sum()
        squares.append((misses[own].mean() / error) ** 2)
        figures = f"{called[own].mean():.1%} | {came[own].mean():.1%} ± {196 * error:.1f}"
        print(f"| {10 * tenth} to {10 * tenth + 10}% | {own.sum():,} | {figures} |")
    (slope, _), spread = np.polyfit(called, came, 1, cov=True)
    print(f"\nThe slope is {slope:.3f} ± {1.96 * np.sqrt(spread[0, 0]):.3f}, where 1 is ideal.")
    luck = chi2.sf(sum(squares), len(squares))
    print(f"Luck alone would miss by this much with a chance of {luck:.2g}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=PICKED_FROM, action="append")
    parser.add_argument("--positions", type=int, default=2000)
    parser.add_argument("--worlds", type=int, default=2000)
    parser.add_argument("--against", default="expert")
    given = parser.parse_args()
    for name in given.game or PICKED_FROM:
        for what, found in forecasts(name, given.positions, given.worlds, given.against).items():
            show(f"{name.capitalize()}, {what}", found)
