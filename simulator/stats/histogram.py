"""Counts on named axes, kept apart by batch, and the readings that are taken from them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from simulator.stats.intervals import ByBatch, Reading, ratio

Axes = Mapping[str, Sequence[Any]]  # The labels along each axis, by the axis's name.


@dataclass(frozen=True, eq=False)
class Histogram:
    """Each cell holds how many cases fell in it, and the sum of each of the `amounts` over them."""

    axes: Axes
    amounts: Sequence[str]
    cells: NDArray[np.int64]  # Its axes are the batch, the `axes`, and the count with the amounts.
    deals: int

    def where(self, **chosen: Any) -> Self:
        """Keep the cases with this label, or with any of a list of labels, on each named axis."""
        axes, cells = dict(self.axes), self.cells
        for axis, wanted in chosen.items():
            labels = wanted if isinstance(wanted, list) else [wanted]
            places = [axes[axis].index(label) for label in labels]
            kept = slice(places[0], places[0] + 1) if len(places) == 1 else places
            cells, axes[axis] = cells[(*[slice(None)] * self._dimension(axis), kept)], labels
        return replace(self, axes=axes, cells=cells)

    def by(self, axis: str) -> dict[Any, Self]:
        """Split the cases by their label on an axis."""
        return {label: self.where(**{axis: label}) for label in self.axes[axis]}

    def seen(self, axis: str) -> dict[Any, Self]:
        """Split the cases by their label on an axis, leaving out labels that never came up."""
        return {label: part for label, part in self.by(axis).items() if part.count}

    def joined(self, axis: str, *others: Self) -> Self:
        """Extend an axis with the labels and cases of other histograms of the same deals."""
        labels = [label for each in (self, *others) for label in each.axes[axis]]
        cells = np.concatenate([each.cells for each in (self, *others)], self._dimension(axis))
        return replace(self, axes={**self.axes, axis: labels}, cells=cells)

    @cached_property
    def count(self) -> int:
        return int(self.by_batch().sum())

    def by_batch(self, amount: str | None = None) -> ByBatch:
        """Add up the cases in each batch, or one of their amounts."""
        return self._pooled[:, self._slot(amount)]

    def weighted(self, axis: str, weight: Callable[[Any], int]) -> ByBatch:
        """Add up the cases in each batch, each with the weight of its label on an axis."""
        weights = np.array([weight(label) for label in self.axes[axis]])
        return np.asarray(self._summed([0, self._dimension(axis)], None) @ weights)

    def totals(self, *axes: str, amount: str | None = None) -> NDArray[np.int64]:
        """Add up the cases, or one of their amounts, into an array that has just these axes."""
        return self._summed([self._dimension(axis) for axis in axes], amount)

    def per_case(self, totals: ByBatch, parts: int = 1) -> Reading:
        """Read these totals as a mean over the cases. They may be counted in `parts`."""
        return ratio(totals, self.by_batch(), self.deals, parts)

    def mean(self, amount: str, parts: int = 1) -> Reading:
        return self.per_case(self.by_batch(amount), parts)

    def share(self, **chosen: Any) -> Reading:
        """Read the share of the cases that have these labels."""
        return self.per_case(self.where(**chosen).by_batch())

    def shares(self, axis: str) -> dict[Any, Reading]:
        """Read the share of the cases that has each label on an axis."""
        return {label: self.share(**{axis: label}) for label in self.axes[axis]}

    @cached_property
    def _pooled(self) -> NDArray[np.int64]:
        last = self.cells.ndim - 1
        return np.asarray(np.einsum(self.cells, range(last + 1), [0, last]))

    def _summed(self, kept: list[int], amount: str | None) -> NDArray[np.int64]:
        cells = self.cells[..., self._slot(amount)]
        return np.array(np.einsum(cells, range(cells.ndim), kept))

    def _dimension(self, axis: str) -> int:
        return 1 + list(self.axes).index(axis)

    def _slot(self, amount: str | None) -> int:
        return 0 if amount is None else 1 + self.amounts.index(amount)
