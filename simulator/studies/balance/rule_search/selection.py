"""Decides which sets of rules a search plays, and which become its finalists.

A *survey* plays a wide sample cheaply, and a model of its results guesses the figures of every set.
*Trials* play the most promising sets well, a round at a time, and a second model learns from them
where the guesses were wrong. All figures here are in margins.
"""

import math
import random
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from simulator.stats.intervals import Reading
from simulator.stats.replicates import Largest
from simulator.stats.surrogate import Floats, Prior, Surrogate, fit
from simulator.studies.balance.aims import Aim
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.rule_search.space import Space
from simulator.studies.core.figure import Figure

MOST_SURVEYED = 384
ROUNDS, MOST_A_ROUND, VARIANTS_A_TRIAL = 4, 8, 4
LEAST_ERROR = 0.15  # Every value has some error that its deals do not show, as from training.
UNREAD_WEIGHT = 4  # The trials must find out all the effect of an option that the survey left out.
MISS_COST = 10  # Missing a limit by one margin is as bad as giving up so many of another aim.

Readings = dict[str, Reading]  # They are by the figure's key.
Measure = Callable[[list[int]], list[Readings]]  # It plays the variants of these numbers.


class Goal(NamedTuple):
    """An aim, with its figure."""

    aim: Aim
    figure: Figure[Runs]

    def level(self, parts: Floats, allowance: Floats | float = 0.0) -> Floats:
        """Give each variant's level, which is its largest part, made worse by the allowance."""
        sizes = abs(parts) if self.aim.is_by_size(self.figure) else parts
        levels = (sizes + (allowance if self.aim.under else -allowance)).max(axis=0)
        return np.asarray(levels if self.figure.is_signed else np.maximum(levels, 0))

    def excess(self, level: Floats) -> Floats:
        """Say how far each level is on the wrong side of the limit, or of zero if there is none."""
        over = level - (self.aim.limit or 0) / self.figure.margin
        return over if self.aim.under else -over


class Preference(NamedTuple):
    room: float  # A limit should be met with so many margins to spare, so that it can be shown.
    change_cost: float  # Each change of a rule must gain so many margins.


# There is a finalist for each: the safest, the boldest and the simplest rules that meet the aims.
PREFERENCES = Preference(0.5, 0.5), Preference(0, 0.3), Preference(0.25, 2)


class Selection(NamedTuple):
    surveyed: int
    trials: dict[int, Readings]
    levels: list[Floats]  # For each goal, this estimates the level of every variant.
    finalists: list[int]


def survey_size(space: Space) -> int:
    return min(len(space.readable), MOST_SURVEYED)


def round_size(space: Space) -> int:
    return min(max(len(space.variants) // (ROUNDS * VARIANTS_A_TRIAL), 1), MOST_A_ROUND)


def select(
    space: Space, goals: list[Goal], survey: Measure, trial: Measure, seed: int
) -> Selection:
    """Find the finalists. Each `Measure` is given the baseline before any other variant."""
    changes, nothing = (space.choices > 0).sum(axis=1), np.zeros(len(space.variants))
    sample = _sample(space, changes.tolist(), seed)
    surveyed = dict(zip(sample, survey(sample), strict=True))
    blank = Prior(space.choices, np.where(space.is_unread, 0.0, 1.0), nothing)
    guesses = [_means(_models(goal, surveyed, blank, [])) for goal in goals]

    prior = Prior(space.choices, np.where(space.is_unread, UNREAD_WEIGHT, 1.0), nothing)
    trials, preferences = {0: trial([0])[0]}, cycle(PREFERENCES)

    def pick(
        wanted: Sequence[Preference], caution: float, barred: Sequence[int]
    ) -> tuple[list[int], list[Floats]]:
        """Pick variants by their estimates, made worse by `caution` standard errors."""
        models = [_models(x, trials, prior, own) for x, own in zip(goals, guesses, strict=True)]
        means, picked = [*map(_means, models)], list[int]()
        for preference in wanted[: len(changes) - len(barred)]:
            # A trial that is planned removes some doubt, so the next one goes elsewhere.
            planned = picked if caution < 0 else []
            costs = preference.change_cost * changes
            for goal, own, parts in zip(goals, models, means, strict=True):
                doubts = np.array([each.doubts(planned) for each in own])
                costs = costs + _cost(goal, goal.level(parts, caution * doubts), preference)
            costs[[*barred, *picked]] = math.inf
            picked.append(int(costs.round(6).argmin()))
        return picked, [*map(Goal.level, goals, means, strict=True)]

    for number in range(ROUNDS):
        hope = 1 - number / (ROUNDS - 1)  # Early rounds explore, and the last checks the best.
        picked, _ = pick([*islice(preferences, round_size(space))], -hope, [*trials])
        trials |= zip(picked, trial(picked), strict=True)
    finalists, levels = pick(PREFERENCES, 0.5, [0])
    return Selection(len(sample), trials, levels, finalists)


def _sample(space: Space, changes: list[int], seed: int) -> list[int]:
    """Take the baseline, each single change, and others at random."""
    others = space.readable[1:]
    random.Random(seed).shuffle(others)
    return [0, *sorted(others, key=lambda n: changes[n] > 1)][: survey_size(space)]


def _cost(goal: Goal, level: Floats, preference: Preference) -> Floats:
    if goal.aim.limit is None:
        return goal.excess(level)
    return MISS_COST * np.maximum(goal.excess(level) + preference.room, 0)


def _means(models: list[Surrogate]) -> Floats:
    return np.array([each.means() for each in models])


def _models(
    goal: Goal, found: dict[int, Readings], prior: Prior, guesses: Floats | list[Floats]
) -> list[Surrogate]:
    """Model each part of a figure, such as each seat's edge, since noise inflates their largest."""

    def parts(reading: Reading) -> list[tuple[float, float]]:
        own = reading.candidates if isinstance(reading, Largest) else [reading]
        scaled = [(x.value / margin, float(np.linalg.norm(x.errors)) / margin) for x in own]
        return [(value, math.hypot(error, LEAST_ERROR)) for value, error in scaled]

    margin, lacking = goal.figure.margin, (0.0, LEAST_ERROR)  # A smaller table lacks some seats.
    by_variant = [parts(each[goal.figure.key]) for each in found.values()]
    models = []
    for number in range(max(len(guesses), *map(len, by_variant))):
        values = (own[number] if number < len(own) else lacking for own in by_variant)
        guess = guesses[number] if number < len(guesses) else prior.guess
        own_prior = Prior(prior.choices, prior.weights, guess)
        models.append(fit(own_prior, dict(zip(found, values, strict=True))))
    return models
