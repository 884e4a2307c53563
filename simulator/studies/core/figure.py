"""The one record of a figure: how it is read, what gap in it matters, and how it is written."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from simulator.reports import Column, Scale
from simulator.stats.histogram import Histogram
from simulator.stats.intervals import Estimate, Reading
from simulator.stats.verdicts import MARGIN, Verdict, verdict
from simulator.studies.core.outcomes import PARTS
from simulator.studies.core.wording import formatted


@dataclass(frozen=True, eq=False)
class Figure[Source]:
    """Something that a study measures, by reading it from what was played."""

    key: str  # It names the figure in tables and in aims.
    name: str  # It goes after "raises".
    scale: Scale
    read: Callable[[Source], Reading]
    meaning: str = ""  # It defines the figure in the glossary.
    unit: str = ""  # It follows an amount. A gap is in points, unless this says otherwise.
    bound: float = 1  # No two hands differ in it by more.
    is_signed: bool = False  # It is an edge either way, so an aim is about its size.
    is_headline: bool = False  # It is among the few that sum up a set of rules.
    needs_skill: bool = False  # Random play says nothing about it.
    needs_usual_cards: bool = False  # It says nothing where a trick rule makes other cards matter.
    preferred: int = 0  # It is 1 if any designer would have more of it, and -1 if less.
    phrases: tuple[str, str] | None = None  # These word a fall and a rise, as in "fairer seats".
    jobs: tuple[str, ...] = ("equals",)  # A balance study reads it from these.

    @property
    def margin(self) -> float:
        """A smaller gap than this is not material."""
        return 0.1 if self.scale == "number" else MARGIN

    @property
    def heading(self) -> str:
        short = self.name.removeprefix("the ")
        return short[0].upper() + short[1:]

    @property
    def column(self) -> Column:
        return Column(self.key, self.heading, self.scale)

    def verdict(self, gap: Estimate) -> Verdict:
        return verdict(gap, self.margin)

    def moved(self, is_up: bool) -> str:
        """Word a change, as in "fewer ties"."""
        usual = ("fewer", "more") if self.scale == "percent" else ("a fall in", "a rise in")
        return self.phrases[is_up] if self.phrases else f"{usual[is_up]} {self.name}"

    def text(self, value: float) -> str:
        """Write a level of the figure, without its unit."""
        return formatted(value, self.scale, self.is_signed and self.scale == "gap")

    def gap_text(self, gap: float) -> str:
        """Write a change in the figure, with its sign and without its unit."""
        return formatted(gap, "number" if self.scale == "number" else "gap", signed=True)

    def amount(self, value: float) -> str:
        return self._with_unit(self.text(value))

    def words(self, level: Estimate) -> str:
        """Write a level with its interval, as in "15.9% (15.7% to 16.1%)"."""
        return "not defined" if math.isnan(level.value) else self._in_full(level, self.text)

    def gap_words(self, gap: Estimate) -> str:
        """Write a change with its interval, as in "+2.0 points (+1.5 to +2.5)"."""
        return "unknown" if math.isnan(gap.value) else self._in_full(gap, self.gap_text)

    def give_or_take(self, half_width: float) -> str:
        return f"±{self.gap_text(half_width)[1:]}"

    def _in_full(self, estimate: Estimate, write: Callable[[float], str]) -> str:
        value, low, high = map(write, estimate)
        return f"{self._with_unit(value)} ({low} to {high})"

    def _with_unit(self, text: str) -> str:
        return f"{text} {self.unit or 'points' * (self.scale == 'gap')}".rstrip()


# This is read from hands that have the amount "share", as the tallies of `HandBuckets` do.
WIN_SHARE = Figure[Histogram](
    "win_share", "win share, points", "gap", lambda hands: hands.mean("share", PARTS), unit="points"
)
