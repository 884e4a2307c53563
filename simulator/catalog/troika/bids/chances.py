"""The scores that matches pass through, and the chance of winning from each."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.catalog.troika.bids import by_deal
from simulator.compiler.lanes import Floats, Words
from simulator.engine.seats import at_seat
from simulator.games.troika.options import Rules
from simulator.games.troika.state import TroikaState
from simulator.running.job import Job
from simulator.running.tally import Case
from simulator.studies.core.runner import Played

KEPT_HANDS = 47  # The scores after so many of a match's hands are kept, and then who won it.
KNOTS = 0, 0.07, 0.14, 0.2, 0.3, 0.5, 1, 2  # Points needed, as shares of the target.
RIDGE, FITTING_STEPS = 1.0, 6
USUAL_SWING = 5  # A point is valued by what so many, won or lost, do to the chance of winning.
LEAST_STAKE = 0.5  # Of the mean. A match that is all but decided would otherwise count too much.

Wholes = NDArray[np.signedinteger]


class Scores(NamedTuple):
    """Each field has an entry for each of many matches, as it stands before a hand."""

    ours: Wholes
    theirs: Wholes
    rise: Wholes
    we_deal: Wholes


def matches_job(job: Job) -> Job:
    amounts = "even", "odd", "rise"
    scores = by_deal.tally(job, "scores", _after_hand, amounts, slots=KEPT_HANDS + 1)
    return by_deal.keeping(replace(job, logged=False, sampled=False), scores)


def _after_hand(state: TroikaState, mask: int) -> Case:
    """Keep the scores. The last slot has instead a 1 for each team that shares the win."""
    winners = state.contest_winners
    even = at_seat(winners, 0) if winners else state.scores[0]
    odd = at_seat(winners, 1) if winners else state.scores[1]
    slot = KEPT_HANDS if winners else state.hand_number
    counts = (winners != 0) | (slot < KEPT_HANDS)
    return counts, state.index & mask, state.seating, slot, even, odd, state.rise


def starts(played: Played) -> tuple[Words, Floats]:
    """List how the matches stood before each hand, and the share of each that the even seats won.

    A row has the hand's number, the even and the odd seats' scores, and the rise in the target.
    """
    seen, even, odd, rise = (x.reshape(-1, KEPT_HANDS + 1) for x in by_deal.read(played, "scores"))
    won = (1 + even[:, -1] - odd[:, -1]) / 2
    before = np.roll(np.stack([even, odd, rise], axis=-1), 1, axis=1)
    before[:, 0] = 0
    match, number = np.nonzero(np.roll(seen, 1, axis=1))
    return np.column_stack([number, before[match, number]]), won[match]


@dataclass(frozen=True)
class Chances:
    """A logistic model gives a team's chance of winning the match, between equal teams."""

    rules: Rules
    weights: Floats

    @classmethod
    def fit(cls, rules: Rules, rows: Words, won: Floats) -> Chances:
        number, even, odd, rise = rows.T
        features, which = _features(rules, Scores(even, odd, rise, number & 1))
        seen, wins = np.bincount(which), np.bincount(which, won)
        weights, ridge = np.zeros(features.shape[1]), RIDGE * np.eye(features.shape[1])
        for _ in range(FITTING_STEPS):
            chance = _logistic(features @ weights)
            slope = features.T @ (wins - seen * chance) - ridge @ weights
            curve = features.T * (seen * chance * (1 - chance)) @ features + ridge
            weights += np.linalg.solve(curve, slope)
        return cls(rules, weights)

    def at(self, scores: Scores) -> Floats:
        features, which = _features(self.rules, scores)
        return _logistic(features @ self.weights)[which]

    def stakes(self, scores: Scores) -> Floats:
        """Find what one net point does to the chance of winning."""
        up, down = (
            self.at(scores._replace(ours=scores.ours + swing, theirs=scores.theirs - swing))
            for swing in (USUAL_SWING, -USUAL_SWING)
        )
        slope = np.abs(up - down) / (4 * USUAL_SWING)
        return np.maximum(slope, LEAST_STAKE * slope.mean() or 1)


def _features(rules: Rules, scores: Scores) -> tuple[Floats, Words]:
    """Describe each distinct score once. Swapping the teams changes the sign of every feature."""
    most = int(KNOTS[-1] * rules.target)
    needs = [np.clip(rules.target + (scores.rise - x), 1, most) for x in scores[:2]]
    shape = most + 1, most + 1, 2, 2
    keys = np.ravel_multi_index([*needs, scores.we_deal, np.sign(scores.rise)], shape)
    distinct, which = np.unique(keys, return_inverse=True)
    we_need, they_need, we_deal, has_risen = np.unravel_index(distinct, shape)
    ours, theirs = we_need / rules.target, they_need / rules.target
    gaps = [np.minimum(theirs, knot) - np.minimum(ours, knot) for knot in KNOTS[1:]]
    plain = np.column_stack(
        [10 * np.column_stack(gaps), has_risen * (theirs - ours), we_deal - 0.5]
    )
    nearness = 1 / np.sqrt(0.1 + np.minimum(ours, theirs))
    return np.hstack([plain, plain * nearness[:, None]]), which


def _logistic(odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(odds / 2)) / 2)
