"""Stable mixes of a symmetric game.

`payoffs[a, b, c]` is what strategy `a` earns against `b` and `c`, and so on for any number of
players. A mix is stable if, while everyone else draws from it, no strategy earns more than it does.
"""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]

TOLERANCE = 1e-9
MOST_SUPPORTS = 3000
RANDOM_STARTS, NEWTON_STEPS = 3, 25


def earnings(payoffs: Numbers, mix: Numbers, others: int) -> Numbers:
    """Average the payoffs over their last `others` players, who draw from the mix."""
    for _ in range(others):
        payoffs = payoffs @ mix
    return payoffs


def regret(payoffs: Numbers, mix: Numbers) -> float:
    """Find the most that one player could gain by switching."""
    each = earnings(payoffs, mix, payoffs.ndim - 1)
    return float(each.max() - each @ mix)


def stable_mixes(payoffs: Numbers) -> list[Numbers]:
    """Find stable mixes, the simplest first, or else the mix that comes nearest to being stable.

    Each set of strategies is tried in turn, for a mix at which all of them earn alike.
    """
    found: list[Numbers] = []
    nearest, chance = np.full(len(payoffs), 1 / len(payoffs)), np.random.default_rng(0)
    for support in islice(_supports(_undominated(payoffs)), MOST_SUPPORTS):
        part = payoffs[np.ix_(*[support] * payoffs.ndim)]
        tries = RANDOM_STARTS if payoffs.ndim > 2 else 0  # For two, the equations are linear.
        for start in [
            np.full(len(support), 1 / len(support)),
            *chance.dirichlet([1] * len(support), tries),
        ]:
            mix = np.zeros(len(payoffs))
            mix[list(support)] = _level(part, start)
            if regret(payoffs, mix) > TOLERANCE:
                nearest = min(nearest, mix, key=lambda each: regret(payoffs, each))
            elif not any(np.allclose(mix, each, atol=1e-4) for each in found):
                found.append(mix)
    return found or [nearest]


def _undominated(payoffs: Numbers) -> list[int]:
    """A strategy that always does worse than another is in no stable mix."""
    left = list(range(len(payoffs)))
    while True:
        rows = payoffs[np.ix_(*[left] * payoffs.ndim)].reshape(len(left), -1)
        kept = [n for n, row in zip(left, rows, strict=True) if not (rows > row).all(axis=1).any()]
        if kept == left:
            return left
        left = kept


def _supports(strategies: list[int]) -> Iterator[tuple[int, ...]]:
    for size in range(1, len(strategies) + 1):
        yield from combinations(strategies, size)


def _level(payoffs: Numbers, mix: Numbers) -> Numbers:
    """Move by Newton's method towards a mix at which every strategy earns the same."""
    others = payoffs.ndim - 1
    for _ in range(NEWTON_STEPS):
        by_rival = earnings(payoffs, mix, others - 1)
        each, slopes = by_rival @ mix, others * by_rival
        gaps = np.append(each[1:] - each[0], mix.sum() - 1)
        if np.abs(gaps).max() < TOLERANCE / 100 or np.abs(mix).max() > 10:
            break
        mix = mix - np.linalg.lstsq(np.vstack([slopes[1:] - slopes[0], np.ones(len(mix))]), gaps)[0]
    mix = np.maximum(mix, 0)
    return np.asarray(mix / mix.sum())
