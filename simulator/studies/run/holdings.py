"""Which cards win a hand: win share by how many of a kind a player is dealt."""

from typing import NamedTuple

import numpy as np

from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.stats.intervals import Estimate, difference, rate
from simulator.stats.verdicts import MARGIN
from simulator.studies.matchup.outcomes import Outcomes
from simulator.studies.matchup.section import Played, Section
from simulator.studies.wording import as_row, points, span

WIDEST_DRAWN = 0.15  # A vaguer point would only stretch the chart. It is still in the table.


class Kind(NamedTuple):
    tally: str
    cards: str  # In words.
    few: int  # This many or fewer is no more than a fair share.


def by_holding(played: Played, kinds: list[Kind]) -> list[Section]:
    """A section for each kind. The last has one finding about them all."""
    gaps = {kind: _gain(played.outcomes(kind.tally), kind, len(kinds)) for kind in kinds}
    sections = [_section(played, kind, gap) for kind, gap in gaps.items()]
    clear = [kind for kind, gap in gaps.items() if gap.is_clear]
    if clear:
        kind = max(clear, key=lambda kind: abs(gaps[kind].value))
        effect = f"{_effect(played, kind, gaps[kind])} ({span(gaps[kind])})"
        sections[-1].findings.append(f"{effect}. That comes from the cards, not the strategy.")
    return sections


def _effect(played: Played, kind: Kind, gap: Estimate) -> str:
    change = f"{points(gap.value)} {'more' if gap.value > 0 else 'less'}"
    holder = f"whoever is dealt {kind.few + 1} or more {kind.cards}"
    return f"W{played.whom[1:]}, {holder} wins {change} than with fewer"


def _range(line: Series, kind: Kind) -> str:
    """For when many against few shows nothing, though the line may still bend."""
    if len(line.points) < 2:
        return f"{line.label} was always dealt the same number of {kind.cards}"
    worst, *_, best = sorted(line.points, key=lambda point: point.value)
    if best.low - worst.high <= MARGIN:
        return f"These hands show no clear effect of {kind.cards} on {line.label}"
    return (
        f"Hands with {best.place} {kind.cards} win {best.value:.0%}, and those with {worst.place} "
        f"win {worst.value:.0%}, when {line.label} holds them"
    )


def _gain(outcomes: Outcomes, kind: Kind, comparisons: int) -> Estimate:
    """It pools every player at the table, since it is about the cards."""
    many, few = outcomes[:, kind.few + 1 :], outcomes[:, : kind.few + 1]
    return difference(many.share, few.share, comparisons)


def _line(played: Played, number: int, kind: Kind) -> tuple[Series, list[Row]]:
    outcomes, name = played.outcomes(kind.tally), played.names[number]
    dealt = np.flatnonzero(outcomes.counts[:, number].sum(axis=(0, 2, 3))).tolist()
    shares = {held: outcomes[number, held].share for held in dealt}
    every = [Point(held, *rate(share)) for held, share in shares.items()]
    rows = [
        {"strategy": name, "held": point.place, "hands": share.count}
        | as_row("win_share", Estimate(*point[1:]))
        for point, share in zip(every, shares.values(), strict=True)
    ]
    firm = [point for point in every if point.high - point.low <= WIDEST_DRAWN]
    return Series(name, number, firm if len(firm) > 1 else every), rows


def _section(played: Played, kind: Kind, gap: Estimate) -> Section:
    lines = [_line(played, n, kind) for n in range(len(played.names))]
    series, rows = [line for line, _ in lines], [row for _, own in lines for row in own]
    note = "The lines face different opponents, so a gap is not the gain from switching. "
    note = note if len(series) > 1 else ""
    if played.control:  # The opponents' lines would be mistaken for this one.
        base, _ = _line(played.control, 0, kind)
        series[1:] = [Series(f"{base.label} in its place", 1, base.points, dashed=True)]
        note = "The gap between the lines is what the tactic gains or loses. "
    title = _effect(played, kind, gap) if gap.is_clear else _range(series[0], kind)
    columns = [
        Column("strategy", "Strategy"),
        Column("held", "Dealt", "count"),
        Column("hands", "Hands", "count"),
        Column("win_share", "Win share", "percent"),
    ]
    table = Table(f"by_{kind.tally}", f"Hands won, by {kind.cards} dealt", columns, rows)
    chart = Chart(
        f"by_{kind.tally}",
        title,
        f"Win share by the number of {kind.cards} dealt to the player, with 95% intervals. "
        f"{note}Holdings too rare to measure well may be left out.",
        "Win share (% of hands)",
        series,
        across=f"{kind.cards.capitalize()} dealt",
        par=played.par,
    )
    return Section(table, [chart])
