"""How many hands a rubber or match takes."""

import numpy as np

from simulator.reports import Chart, Column, Point, Series, Table
from simulator.stats.intervals import Ratio, mean, rate
from simulator.studies.matchup.section import Played, Section
from simulator.studies.matchup.tallies import LONGEST
from simulator.studies.wording import as_row, counted, plural

NAMES = ("length", "lengths")
DRAWN = 0.999  # Of the contests. The tail beyond would squeeze the rest.


def sections(played: Played, limited: str) -> list[Section]:
    """`limited` is what max_hands applies to. The tally "stops" says how often it did."""
    return [] if played.job.unit == "hand" else [_average(played, limited), _spread(played)]


def _average(played: Played, limited: str) -> Section:
    unit, stops = played.job.unit, played.counts["stops"]
    contests = played.counts["hands"][:, :, 1].sum(axis=1)
    average = mean(Ratio(played.hands, contests, played.deals), least=1)
    stopped = Ratio(stops[:, 1], stops.sum(axis=1), played.deals)
    cut_short = int(stopped.totals.sum())
    row = as_row("hands", average) | {plural(limited): stopped.count, "stopped": cut_short}
    columns = [
        Column("hands", f"Hands a {unit}", "number"),
        Column(plural(limited), plural(limited).capitalize(), "count"),
        Column("stopped", "Stopped", "count"),
        Column("stopped_rate", "Share stopped", "percent"),
    ]
    title = f"Length, and {plural(limited)} stopped by max_hands"
    ending = f"No {limited} was stopped by max_hands."
    if cut_short:
        ending = f"max_hands stopped {cut_short:,} of {counted(stopped.count, limited)}; each "
        ending += "went to its leader, or was a tie if level."
    return Section(
        Table("length", title, columns, [row | as_row("stopped_rate", rate(stopped))], True),
        findings=[f"A {unit} lasts {average.value:.1f} hands on average {played.whom}. {ending}"],
    )


def _spread(played: Played) -> Section:
    units, ends = plural(played.job.unit), played.counts["hands"][:, :, 1]
    totals = ends.sum(axis=0)
    so_far = totals.cumsum() / totals.sum()
    first, middle, most, drawn, last = (
        int(np.argmax(so_far >= share)) + 1 for share in (1e-300, 0.5, 0.95, DRAWN, 1)
    )
    rates = {
        hands: rate(Ratio(ends[:, hands - 1], ends.sum(axis=1), played.deals))
        for hands in range(first, last + 1)
    }
    rows = [
        {"hands": hands, units: int(totals[hands - 1])} | as_row("rate", each)
        for hands, each in rates.items()
    ]
    columns = [
        Column("hands", "Hands", "count"),
        Column(units, units.capitalize(), "count"),
        Column("rate", "Share", "percent"),
    ]
    title = f"Half of all {units} are over within {counted(middle, 'hand')}, and 95% within {most}"
    if most == LONGEST:
        title = f"{totals[-1] / totals.sum():.0%} of {units} last {LONGEST} hands or more"
    caption = f"How many hands {units} take, with 95% intervals."
    if drawn == LONGEST:
        caption += f" The last point is for {LONGEST} or more."
    points = [Point(hands, *each) for hands, each in rates.items() if hands <= drawn]
    line = Series("", None, points)
    chart = Chart("lengths", title, caption, f"Share of {units}", [line], across="Hands")
    table = Table("lengths", f"{units.capitalize()} by their number of hands", columns, rows)
    return Section(table, [chart])
