"""How many hands a rubber or match takes."""

import numpy as np

from simulator.reports import Chart, Column, Point, Series, Table
from simulator.stats.intervals import mean, rate
from simulator.studies.core.outcomes import LONGEST
from simulator.studies.core.profile import profile_of
from simulator.studies.core.runner import Played, Section
from simulator.studies.core.wording import as_row, counted, plural

NAMES = ("length", "lengths")
DRAWN = 0.999  # This share of the contests is drawn. The tail beyond would squeeze the rest.


def sections(played: Played) -> list[Section]:
    return [] if played.job.unit == "hand" else [_average(played), _spread(played)]


def _average(played: Played) -> Section:
    unit, average = played.job.unit, mean(played.mean_length, least=1)
    title, row = "Length", as_row("hands", average)
    columns = [Column("hands", f"Hands a {unit}", "number")]
    finding = f"A {unit} lasts {average.value:.1f} hands on average {played.whom}."
    if limit := profile_of(played.job.game).limit:
        stops, units = played["stops"], plural(limit.unit)
        cut_short = stops.where(stopped=True).count
        title += f", and {units} stopped by max_hands"
        row |= {units: stops.count, "stopped": cut_short}
        row |= as_row("stopped_rate", rate(stops.share(stopped=True)))
        columns += [
            Column(units, units.capitalize(), "count"),
            Column("stopped", "Stopped", "count"),
            Column("stopped_rate", "Share stopped", "percent"),
        ]
        finding += (
            f" max_hands stopped {cut_short:,} of {counted(stops.count, limit.unit)}; each went to "
            "its leader, or was a tie if level."
            if cut_short
            else ""
        )
    return Section(Table("length", title, columns, [row]), [], [finding], f"How long is a {unit}?")


def length_covering(played: Played, share: float) -> int:
    """Find the fewest hands within which this share of the contests was over."""
    so_far = played.lengths.totals("number").cumsum()
    return int(np.argmax(so_far / so_far[-1] >= share)) + 1


def _spread(played: Played) -> Section:
    units, lengths = plural(played.job.unit), played.lengths
    first, middle, most, drawn, last = (
        length_covering(played, share) for share in (1e-300, 0.5, 0.95, DRAWN, 1)
    )
    rates = {hands: rate(lengths.share(number=hands)) for hands in range(first, last + 1)}
    rows = [
        {"hands": hands, units: lengths.where(number=hands).count} | as_row("rate", each)
        for hands, each in rates.items()
    ]
    columns = [
        Column("hands", "Hands", "count"),
        Column(units, units.capitalize(), "count"),
        Column("rate", "Share", "percent"),
    ]
    title = f"Half of all {units} are over within {counted(middle, 'hand')}, and 95% within {most}"
    if most == LONGEST:
        title = f"{rates[LONGEST].value:.0%} of {units} last {LONGEST} hands or more"
    caption = f"How many hands {units} take, {played.whom}."
    if drawn == LONGEST:
        caption += f" The last point is for {LONGEST} or more."
    points = [Point(hands, *each) for hands, each in rates.items() if hands <= drawn]
    line = Series("", None, points)
    chart = Chart("lengths", title, caption, f"Share of {units}", [line], across="Hands")
    table = Table("lengths", f"{units.capitalize()} by their number of hands", columns, rows)
    return Section(table, [chart])
