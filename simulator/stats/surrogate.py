"""Estimates a figure for every combination of some options, from noisy values for a few of them.

It is a Gaussian process. Two combinations are taken to be alike if they differ in few options, so
each value says something of all the rest, and an option's effect may depend on the others.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cholesky, solve_triangular

Floats = NDArray[np.float64]

# The size of a usual option's effect is one of these. Before any values, it is most likely the
# usual one, give or take a factor. So values should be in units of a gap that just matters.
EFFECTS, USUAL_EFFECT, EFFECT_FACTOR = [2.0**n for n in range(-3, 6)], 0.5, 4
DECAYS = (0.05, 0.25)  # The faster likeness decays, the more the options' effects interact.
OFFSET_DOUBT, SLOPE_DOUBT = 30, 0.5  # A first guess may be shifted, or scaled, by about so much.


@dataclass(frozen=True)
class Prior:
    """What is believed before any values are seen."""

    choices: NDArray[np.int64]  # It has a row for each combination, and a column for each option.
    weights: Floats  # An option with more weight may have more effect, and one with 0 has none.
    guess: Floats  # This is a first guess for each combination.

    def distances(self, rows: Sequence[int] | slice, columns: Sequence[int]) -> Floats:
        own, others = self.choices[rows], self.choices[columns]
        differences = (own[:, [n]] != others[:, n] for n in range(len(self.weights)))
        return np.asarray(sum(map(np.multiply, self.weights, differences, strict=True)))


@dataclass(frozen=True)
class Surrogate:
    prior: Prior
    effect: float
    decay: float
    tried: list[int]
    surprises: Floats  # Each is a value less its first guess.
    errors: Floats  # These are the values' standard errors.

    def means(self) -> Floats:
        if not self.tried:
            return self.prior.guess
        factor = self._factor(self.tried, self.errors)
        pulls = solve_triangular(factor.T, solve_triangular(factor, self.surprises, lower=True))
        return np.asarray(self.prior.guess + self._covariance(slice(None), self.tried) @ pulls)

    def doubts(self, planned: Sequence[int] = ()) -> Floats:
        """Give each estimate's standard error, as it will be once the `planned` have values too."""
        variances = self.effect**2 / self.decay / 2 + OFFSET_DOUBT**2 + self._slopes() ** 2
        if not self.tried:
            return np.sqrt(variances)
        known = [*self.tried, *planned]
        errors = np.append(self.errors, np.full(len(planned), self.errors.mean()))
        shared = self._covariance(slice(None), known).T
        explained = solve_triangular(self._factor(known, errors), shared, lower=True)
        return np.asarray(np.sqrt(np.maximum(variances - (explained**2).sum(axis=0), 0)))

    def log_odds(self, distances: Floats) -> float:
        """Say how well its effect and decay fit the values, which are at these distances apart."""
        factor = self._factor(self.tried, self.errors, distances)
        misfit = (solve_triangular(factor, self.surprises, lower=True) ** 2).sum()
        oddness = math.log(self.effect / USUAL_EFFECT, EFFECT_FACTOR) ** 2
        return float(-(misfit + oddness) / 2 - np.log(factor.diagonal()).sum())

    def _slopes(self) -> Floats:
        return SLOPE_DOUBT * (self.prior.guess - float(self.prior.guess[0]))

    def _covariance(
        self, rows: Sequence[int] | slice, columns: list[int], distances: Floats | None = None
    ) -> Floats:
        apart = self.prior.distances(rows, columns) if distances is None else distances
        alike, slopes = (
            self.effect**2 / self.decay / 2 * np.exp(-self.decay * apart),
            self._slopes(),
        )
        return np.asarray(alike + OFFSET_DOUBT**2 + np.outer(slopes[rows], slopes[columns]))

    def _factor(self, known: list[int], errors: Floats, distances: Floats | None = None) -> Floats:
        covariance = self._covariance(known, known, distances) + np.diag(errors**2)
        return np.asarray(cholesky(covariance, lower=True))


def fit(prior: Prior, values: dict[int, tuple[float, float]]) -> Surrogate:
    """Fit values, each with its standard error, by the combinations' numbers. NaNs are left out."""
    tried = [number for number, (value, _) in values.items() if not math.isnan(value)]
    found, errors = (np.array([values[number][part] for number in tried]) for part in (0, 1))
    data = tried, found - prior.guess[tried], errors
    if not tried:
        return Surrogate(prior, USUAL_EFFECT, DECAYS[0], *data)
    distances = prior.distances(tried, tried)
    shapes = product(EFFECTS, DECAYS)
    candidates = (Surrogate(prior, effect, decay, *data) for effect, decay in shapes)
    return max(candidates, key=lambda each: round(each.log_odds(distances), 6))
