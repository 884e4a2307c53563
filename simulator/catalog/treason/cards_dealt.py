"""Which cards win a hand: win share by how many of certain cards a player is dealt."""

from typing import NamedTuple

from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.stats.histogram import Histogram
from simulator.stats.intervals import Estimate, difference, rate
from simulator.stats.verdicts import MARGIN
from simulator.studies.core.outcomes import win_share
from simulator.studies.core.runner import Played, Section
from simulator.studies.core.wording import as_row, points, span

WIDEST_DRAWN = 0.15  # A vaguer point would only stretch the chart. It is still in the table.


class CardGroup(NamedTuple):
    tally: str
    cards: str  # This names them in a sentence.
    few: int  # This many or fewer is no more than a fair share.


def sections(played: Played, groups: list[CardGroup]) -> list[Section]:
    """Make a section for each group. The last has one finding about them all."""
    gaps = {group: _gain(played[group.tally], group, len(groups)) for group in groups}
    made = [_section(played, group, gap) for group, gap in gaps.items()]
    clear = [group for group, gap in gaps.items() if gap.is_clear]
    if clear:
        group = max(clear, key=lambda group: abs(gaps[group].value))
        effect = f"{_effect(played, group, gaps[group])} ({span(gaps[group])})"
        made[-1].findings.append(f"{effect}. That comes from the cards, not the strategy.")
    return made


def _effect(played: Played, group: CardGroup, gap: Estimate) -> str:
    change = f"{points(gap.value)} {'more' if gap.value > 0 else 'less'}"
    holder = f"whoever is dealt {group.few + 1} or more {group.cards}"
    return f"W{played.whom[1:]}, {holder} wins {change} than with fewer"


def _range(line: Series, group: CardGroup) -> str:
    """Describe a line that may still bend, though many cards against few shows nothing."""
    if len(line.points) < 2:
        return f"{line.label} was always dealt the same number of {group.cards}"
    worst, *_, best = sorted(line.points, key=lambda point: point.value)
    if best.low - worst.high <= MARGIN:
        return f"These hands show no clear effect of {group.cards} on {line.label}"
    return (
        f"Hands with {best.place} {group.cards} win {best.value:.0%}, and those with {worst.place} "
        f"win {worst.value:.0%}, when {line.label} holds them"
    )


def _gain(results: Histogram, group: CardGroup, comparisons: int) -> Estimate:
    """Compare many of the cards with few. Every player is pooled, since it is about the cards."""
    numbers = list(results.axes["dealt"])
    few, many = numbers[: group.few + 1], numbers[group.few + 1 :]
    with_many, with_few = (win_share(results.where(dealt=x)) for x in (many, few))
    return difference(with_many, with_few, comparisons)


def _line(played: Played, number: int, group: CardGroup) -> tuple[Series, list[Row]]:
    name, shares = played.names[number], played[group.tally].where(strategy=number).seen("dealt")
    every = [Point(dealt, *rate(win_share(hands))) for dealt, hands in shares.items()]
    rows = [
        {"strategy": name, "held": point.place, "hands": share.count}
        | as_row("win_share", Estimate(*point[1:]))
        for point, share in zip(every, shares.values(), strict=True)
    ]
    firm = [point for point in every if point.high - point.low <= WIDEST_DRAWN]
    return Series(name, number, firm if len(firm) > 1 else every), rows


def _section(played: Played, group: CardGroup, gap: Estimate) -> Section:
    lines = [_line(played, n, group) for n in range(len(played.names))]
    series, rows = [line for line, _ in lines], [row for _, own in lines for row in own]
    note = "The lines face different opponents, so a gap is not the gain from switching. "
    note = note if len(series) > 1 else ""
    if played.control:  # The opponents' lines would be mistaken for this one.
        base, _ = _line(played.control, 0, group)
        series[1:] = [Series(f"{base.label} in its place", 1, base.points, dashed=True)]
        note = "The gap between the lines is what the tactic gains or loses. "
    title = _effect(played, group, gap) if gap.is_clear else _range(series[0], group)
    columns = [
        Column("strategy", "Strategy"),
        Column("held", "Dealt", "count"),
        Column("hands", "Hands", "count"),
        Column("win_share", "Win share", "percent"),
    ]
    table = Table(f"by_{group.tally}", f"Hands won, by {group.cards} dealt", columns, rows)
    chart = Chart(
        f"by_{group.tally}",
        title,
        f"Win share by the number of {group.cards} dealt to the player, with 95% intervals. "
        f"{note}Holdings too rare to measure well may be left out.",
        "Win share (% of hands)",
        series,
        across=f"{group.cards.capitalize()} dealt",
        par=played.par,
    )
    return Section(table, [chart])
