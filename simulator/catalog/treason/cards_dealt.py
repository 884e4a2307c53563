"""Which cards win a hand: win share by how many of certain cards a player is dealt."""

from typing import NamedTuple

from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.stats.histogram import Histogram
from simulator.stats.intervals import Estimate, Reading, difference, rate
from simulator.stats.verdicts import MARGIN
from simulator.studies.core.outcomes import win_share
from simulator.studies.core.runner import Played, Section
from simulator.studies.core.wording import as_row, capitalised

WIDEST_DRAWN = 0.15  # A vaguer point would only stretch the chart. It is still in the table.


class CardGroup(NamedTuple):
    tally: str
    cards: str  # This names them in a sentence.
    few: int  # This many or fewer is no more than a fair share.


def sections(played: Played, groups: list[CardGroup]) -> list[Section]:
    """Make a section for each group. The page shows only the group that matters most."""
    gaps = {group: _gain(played[group.tally], group, len(groups)) for group in groups}
    clear = [group for group, gap in gaps.items() if gap.is_clear]
    most = max(clear, key=lambda group: abs(gaps[group].value), default=None)
    return [_section(played, group, gap, is_shown=group is most) for group, gap in gaps.items()]


def _effect(played: Played, group: CardGroup) -> str:
    many, few = (each.value for each in _many_and_few(played[group.tally], group))
    holder = f"whoever is dealt {group.few + 1} or more {group.cards}"
    return f"{holder} has a win share of {many:.0%}, against {few:.0%} with fewer"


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


def _many_and_few(results: Histogram, group: CardGroup) -> tuple[Reading, Reading]:
    """Every player is pooled, since it is about the cards."""
    numbers = list(results.axes["dealt"])
    few, many = numbers[: group.few + 1], numbers[group.few + 1 :]
    return win_share(results.where(dealt=many)), win_share(results.where(dealt=few))


def _gain(results: Histogram, group: CardGroup, comparisons: int) -> Estimate:
    return difference(*_many_and_few(results, group), comparisons)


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


def _section(played: Played, group: CardGroup, gap: Estimate, is_shown: bool) -> Section:
    lines = [_line(played, n, group) for n in range(len(played.names))]
    series, rows = [line for line, _ in lines], [row for _, own in lines for row in own]
    note = " The lines face different opponents." if len(series) > 1 else ""
    if played.control:  # The opponents' lines would be mistaken for this one.
        base, _ = _line(played.control, 0, group)
        series[1:] = [Series(f"{base.label} in its place", 1, base.points, dashed=True)]
        note = " The gap between the lines is what the tactic gains or loses."
    title = capitalised(_effect(played, group)) if gap.is_clear else _range(series[0], group)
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
        f"{capitalised(played.whom)}.{note}",
        "Win share (% of hands)",
        series,
        across=f"{group.cards.capitalize()} dealt",
        par=played.par,
    )
    if not is_shown:
        return Section(table, unshown_charts=[chart])
    finding = f"{capitalised(played.whom)}, {_effect(played, group)}."
    return Section(table, [chart], [finding], "Which cards win?")
