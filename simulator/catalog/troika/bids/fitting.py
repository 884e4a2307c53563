"""Fits a crib to what came of every call at many turns to bid.

Counts and lines are fitted in turn. A count is fitted to what a bid gains over the call that would
otherwise be made, on the hands near each line's first bid, since it decides only those.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from simulator.auction import KAISER_BID, STRAINS
from simulator.catalog.troika.bids.counts import CONDITIONS, SUIT, TERMS, TRUMPS
from simulator.catalog.troika.bids.crib import COLUMNS, WEIGHTS, Crib
from simulator.catalog.troika.bids.forcing import LINES, STANDINGS, Turns
from simulator.catalog.troika.bids.lines import Evidence
from simulator.compiler.lanes import Floats, Words
from simulator.games.troika.options import Rules

FEWEST_TURNS = 8_000  # With fewer, the counts would be mostly noise.
# A line needs so many turns, and to come up in this share of its place's turns.
FEWEST_IN_LINE, RAREST = 200, 0.005
MOST_LINES = 40  # So many fit on the page.

# The fit starts from these guesses at each strain's terms.
GUESSES = (2, 1, 1, 0, 1, 1, 0, -1, 2, 0, -1, 1), *[(2, 1, 0, 2, 0, -1, 1, 0, 0, 2, -1, 1)] * 2
# A count that gives a bid at less than this share of turns moves only part of the way from them.
SELDOM = 0.04
ROUNDS = 2
SAMPLE = 50_000  # So many hands settle a count's mean and spread.
A_TRUMP = 2
LARGEST = 9  # No number that a player adds is larger.
SPREAD = 3.4  # A count's standard deviation is near this, so that the columns cover it.
BELOW_MEAN = 6, 4, 4  # By strain, so many columns come before that of the average hand.
BAND = 3  # A count is fitted to the hands within so many columns of a line's first bid.
STRONGEST = 0.1  # If the line has no bid, it is fitted to this share of the hands instead.
RIDGE = 20.0
CLEAR_EFFECT = 2.5  # A term needs a slope of so many standard errors.
NO_BID = -1


def fit(turns: Turns, rules: Rules, draft: Crib | None = None) -> Crib:
    """Fit a crib, from any draft's counts. With too few turns it has no lines, and only passes."""
    lines = [Line(turns, number, rules) for number in _common_lines(turns)]
    strains = [n for n, strain in enumerate(STRAINS) if rules.bids & strain.bids]
    weights, least = np.zeros((len(STRAINS), WEIGHTS)), np.zeros(len(STRAINS), np.int64)
    weights[:, :TERMS] = GUESSES
    guesses = weights.copy()
    weights = weights if draft is None else draft.weights.astype(float)
    moments = [_moments(terms) for terms in turns.terms]

    def fit_lines() -> None:
        for strain in strains:
            average = weights[strain, :TERMS] @ moments[strain][0]
            least[strain] = np.rint(average) - BELOW_MEAN[strain]
            for line in lines:
                line.fit(strain, weights[strain], least[strain])

    for rounds_left in reversed(range(ROUNDS)):
        fit_lines()
        for strain in strains:
            samples = [each for line in lines for each in line.doubtful_hands(strain)]
            slopes, products = _slopes(samples)
            scaled = np.clip(slopes / _unit(slopes, moments[strain][1], strain), -LARGEST, LARGEST)
            if strain != SUIT:
                share = sum(line.bids_in(strain) for line in lines) / len(turns.line)
                scaled += (guesses[strain] - scaled) * max(1 - share / SELDOM, 0)
            weights[strain] = scaled if rounds_left else _rounded(scaled, products)
    fit_lines()
    fit_lines()  # The suits are now fitted to the hands that the other strains really leave them.

    calls = np.zeros((LINES, len(STRAINS), COLUMNS), np.int64)
    is_close = np.zeros(calls.shape, bool)
    for line in lines:
        calls[line.number] = np.array([*turns.calls, 0])[line.picks]
        for strain in strains:
            is_close[line.number, strain] = line.close_calls(strain)
    return Crib(rules, weights.astype(np.int64), least, calls, is_close)


def _common_lines(turns: Turns) -> list[int]:
    if len(turns.line) < FEWEST_TURNS:
        return []
    seen = np.bincount(turns.line[turns.tried.any(axis=0)], minlength=LINES)
    in_place = seen.reshape(-1, STANDINGS).sum(axis=1).repeat(STANDINGS)
    common = np.flatnonzero(seen >= np.maximum(RAREST * in_place, FEWEST_IN_LINE))
    return sorted(common.tolist(), key=lambda line: -seen[line])[:MOST_LINES]


class Line:
    """A line holds its own turns, and its calls so far. A call is known here by its number."""

    def __init__(self, turns: Turns, number: int, rules: Rules) -> None:
        own = np.flatnonzero(turns.line == number)
        tried, excluded = turns.tried[:, own], KAISER_BID * rules.kaiser_bid
        least, *others = np.flatnonzero(tried.any(axis=1)).tolist()
        self.number, self._least, self._worth = number, least, turns.worth[:, own]
        self._bids = [[n for n in others if turns.calls[n] & x.bids & ~excluded] for x in STRAINS]
        for strain in STRAINS:  # At a turn where a bid is dominated, the next lower one is made.
            numbers = [n for n in (least, *others) if turns.calls[n] & strain.bids]
            for lower, bid in pairwise(numbers):
                self._worth[bid] = np.where(tried[bid], self._worth[bid], self._worth[lower])
        holding = (turns.conditions[own] >> np.arange(CONDITIONS)[:, None] & 1).astype(np.int8)
        self._amounts = [np.vstack([terms[:, own], holding]) for terms in turns.terms]
        self._columns = np.zeros((len(STRAINS), len(own)), np.int64)
        self._options = [[0] * COLUMNS for _ in STRAINS]  # Each is 1 more than a place in `_bids`.

    @property
    def picks(self) -> Words:
        """Give the call in each cell, by strain and column."""
        numbers = ([self._least if n == SUIT else NO_BID, *x] for n, x in enumerate(self._bids))
        return np.array([np.take(*each) for each in zip(numbers, self._options, strict=True)])

    def fit(self, strain: int, weights: Floats, least: int) -> None:
        totals = np.rint(weights @ self._amounts[strain])
        self._columns[strain] = np.clip(totals - least, 0, COLUMNS - 1)
        self._options[strain] = self._evidence(strain).proven_line()

    def bids_in(self, strain: int) -> int:
        """Count the turns at which a strain's count gives a bid."""
        return int(np.count_nonzero(np.take(self._options[strain], self._columns[strain])))

    def close_calls(self, strain: int) -> list[bool]:
        return self._evidence(strain).close_calls(self._options[strain])

    def doubtful_hands(self, strain: int) -> Iterator[Any]:
        """If there are any, yield their terms, conditions and gain from bidding, less the means."""
        left, worth = self._choice(strain)
        columns, options = self._columns[strain, left], self._options[strain]
        if len(worth) == 1 or not len(left):
            return
        if any(options):
            first = np.flatnonzero(options)[0]
            near, option = (first - BAND <= columns) & (columns < first + BAND), options[first]
        else:
            near = columns >= np.quantile(columns, 1 - STRONGEST)
            option = 1 + worth[1:, near].sum(axis=1).argmax()
        if near.any():
            gains = (worth[option] - worth[0])[near]
            rows = np.vstack([self._amounts[strain][:, left[near]], gains], dtype=float)
            yield rows - rows.mean(axis=1, keepdims=True)

    def _evidence(self, strain: int) -> Evidence:
        left, worth = self._choice(strain)
        return Evidence(worth, self._worth[self._least, left], self._columns[strain, left], COLUMNS)

    def _choice(self, strain: int) -> tuple[Words, Any]:
        """List the turns that later strains leave to this one, and the worth of each option there.

        The first option is to leave the turn to earlier strains.
        """
        picked = np.take_along_axis(self.picks, self._columns, axis=1)
        left = np.flatnonzero((picked[strain + 1 :] == NO_BID).all(axis=0))
        otherwise = np.full(len(left), self._least)
        for earlier in picked[:strain, left]:
            otherwise = np.where(earlier == NO_BID, otherwise, earlier)
        bids = self._worth[self._bids[strain]][:, left]
        return left, np.vstack([self._worth[otherwise, left], bids])


def _slopes(samples: list[Any]) -> tuple[Floats, Floats]:
    """Regress the last row on the others, dropping one by one those with no clear effect.

    The others' sums of products are returned too.
    """
    products = sum((rows @ rows.T for rows in samples), np.zeros((WEIGHTS + 1, WEIGHTS + 1)))
    variance = products[-1, -1] / max(sum(rows.shape[1] for rows in samples), 1)
    slopes, kept = np.zeros(WEIGHTS), list(range(WEIGHTS))
    while kept and variance:
        inverse = np.linalg.inv(products[np.ix_(kept, kept)] + RIDGE * np.eye(len(kept)))
        found = inverse @ products[kept, -1]
        clarity = np.abs(found) / np.sqrt(variance * inverse.diagonal())
        if clarity.min() >= CLEAR_EFFECT:
            slopes[kept] = found
            break
        del kept[clarity.argmin()]
    return slopes, products[:-1, :-1] + RIDGE * np.eye(WEIGHTS)


def _rounded(weights: Floats, products: Floats) -> Floats:
    """Round the weights one at a time, and let those that are left make up for each error."""
    weights, left = weights.copy(), np.flatnonzero(weights).tolist()
    while left:
        nearest = min(left, key=lambda n: abs(weights[n] - np.rint(weights[n])))
        left.remove(nearest)
        error = weights[nearest] - np.rint(weights[nearest])
        weights[nearest] -= error
        overlap = np.linalg.solve(products[np.ix_(left, left)], products[left, nearest])
        weights[left] += error * overlap
    return np.clip(np.rint(weights), -LARGEST, LARGEST)


def _moments(terms: Any) -> tuple[Floats, Floats]:
    """Give the terms' means and covariances."""
    sample = terms[:, :SAMPLE]
    return sample.mean(axis=1), np.cov(sample)


def _unit(slopes: Floats, covariances: Floats, strain: int) -> float:
    """Choose what 1 in a count is worth. A trump is 2, unless that suits the columns badly."""
    by_spread = float(slopes[:TERMS] @ covariances @ slopes[:TERMS]) ** 0.5 / SPREAD or np.inf
    by_trumps = float(slopes[TRUMPS]) / A_TRUMP
    return by_trumps if strain == SUIT and 0.6 < by_trumps / by_spread < 1.6 else by_spread
