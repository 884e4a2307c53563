"""Figures and verdicts in a card player's words."""

import math
from collections.abc import Iterable
from typing import Any

from simulator.reports import Row
from simulator.stats.intervals import Estimate
from simulator.stats.verdicts import MARGIN, Verdict, deals_to_settle, verdict
from simulator.studies.inputs import MOST_DEALS


def as_row(key: str, estimate: Estimate) -> Row:
    ends = ("", "_low", "_high")
    return {key + end: None if math.isnan(x) else x for end, x in zip(ends, estimate, strict=True)}


def plural(word: str) -> str:
    return f"{word}es" if word.endswith("ch") else f"{word}s"


def counted(number: int, word: str) -> str:
    return f"{number:,} {word if number == 1 else plural(word)}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def some_of(items: list[str], conjunction: str = "and", most: int = 4) -> str:
    rest = len(items) - most
    return listed([*items[:most], f"{rest} more"] if rest > 1 else items, conjunction)


def experts_in_words(settings: dict[str, Any]) -> dict[str, str]:
    """A line for a report's setup, from the experts that its settings record, if any."""
    experts = [
        f"{each['file'] or each['source']} ({each['hands']:,} hands of training, "
        f"seed {each['seed']}, digest {each['digest']})"
        for each in settings["experts"]
    ]
    return {"Experts" if experts[1:] else "Expert": some_of(experts, most=2)} if experts else {}


def points(gap: float) -> str:
    """The size of a gap between two rates."""
    return f"{abs(gap) * 100:.{1 if abs(gap) >= 0.001 else 2}f} points"


def percent(rate: Estimate, of: str) -> str:
    """A rate of something, with its interval."""
    decimals = 1 if rate.high - rate.low >= 0.002 else 2
    value, low, high = (f"{each:.{decimals}%}" for each in rate)
    return f"{value} of {of} ({low} to {high})"


def span(gap: Estimate) -> str:
    """A gap's interval, in the direction of the gap."""
    low, high = sorted(math.copysign(100, gap.value) * end for end in (gap.low, gap.high))
    decimals = 1 if high - low >= 0.2 else 2
    return f"{low:z.{decimals}f} to {high:z.{decimals}f}"


def against_par(gap: Estimate) -> str:
    if abs(gap.value) < 5e-5:
        return f"level with par (give or take {points((gap.high - gap.low) / 2)})"
    interval = span(gap)
    if gap.low < 0 < gap.high:
        interval = f"from {-100 * gap.low:.1f} below to {100 * gap.high:.1f} above"
    return f"{points(gap.value)} {'above' if gap.value > 0 else 'below'} par ({interval})"


def judgement(gap: Estimate, deals: int, better: str, worse: str, same: str) -> str:
    """One of the three sentences, or else that it is too close to call."""
    margin = f"{MARGIN * 100:g} point"
    match verdict(gap):
        case Verdict.BETTER:
            return better
        case Verdict.WORSE:
            return worse
        case Verdict.SAME:
            return f"{same}: the gap is under {margin}."
    needed = deals_to_settle(gap, deals)
    remedy = f"; -n {_rounded_up(needed)} should settle it" if needed <= MOST_DEALS / 2 else ""
    return f"It is too close to call whether the gap is more than {margin}{remedy}."


def _rounded_up(number: float) -> str:
    """To one figure, and to no fewer deals than give a sound estimate to go on from."""
    step = 10 ** int(math.log10(max(number, 10_000)))
    return f"{math.ceil(number / step) * step:,}"
