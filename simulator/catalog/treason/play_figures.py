"""How the play goes: the tricks held at the end, and when the queens fall."""

import numpy as np

from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.stats.intervals import rate
from simulator.studies.core.runner import Played, Section
from simulator.studies.core.wording import as_row, listed

RAREST_DRAWN = 0.001


def final_tricks(played: Played) -> Section:
    rows, series = _spread(played, "tricks", "tricks", "hands")
    rules = played.job.options.in_force("hand")
    if rules.has_trick_rule:  # It could give far more than it does.
        rows = [row for row in rows if row["hands"] or row["tricks"] <= rules.hand_size]
    for each in series:
        while each.points[-1].value < RAREST_DRAWN:
            each.points.pop()
    own = played["tricks"].where(strategy=0)
    average = own.per_case(own.weighted("tricks", int)).value
    columns = [
        Column("strategy", "Strategy"),
        Column("tricks", "Tricks", "count"),
        Column("hands", "Hands", "count"),
        Column("rate", "Of its hands", "percent"),
    ]
    name = played.names[0]
    table = Table("final_tricks", "Tricks held at the end of a hand", columns, rows)
    chart = Chart(
        "final_tricks",
        f"{name} ends with {average:.1f} tricks on average, "
        f"and with none in {own.share(tricks=0).value:.0%} of hands",
        f"How often a hand ends with each number of tricks, {played.whom}.",
        "Share of its hands",
        series,
        across="Tricks held at the end",
    )
    return Section(table, unshown_charts=[chart])


def falls(played: Played, cards: str) -> Section:
    rows, series = _spread(played, "falls", "trick", "cards")
    running = played["falls"].totals("strategy", "trick").cumsum(axis=1)
    halfway = {
        name: int(np.argmax(2 * so_far >= so_far[-1])) + 1
        for name, so_far in zip(played.names, running, strict=True)
        if so_far[-1]
    }
    phrases = [f"{name} by trick {trick}" for name, trick in halfway.items()]
    summary = f"No {cards} were played"
    if halfway:
        name, trick = next(iter(halfway.items()))
        summary = listed([f"{name} has played half of its {cards} by trick {trick}", *phrases[1:]])
    columns = [
        Column("strategy", "Strategy"),
        Column("trick", "Trick", "count"),
        Column("cards", cards.capitalize(), "count"),
        Column("rate", f"Of its {cards}", "percent"),
    ]
    table = Table("queen_falls", f"When the {cards} fall", columns, rows)
    chart = Chart(
        "queen_falls",
        summary,
        f"The trick in which each strategy plays its {cards}, {played.whom}.",
        f"Share of its {cards}",
        series,
        across="Trick",
    )
    return Section(table, [chart], [f"{summary}."], f"When do the {cards} fall?")


def _spread(played: Played, tally: str, axis: str, things: str) -> tuple[list[Row], list[Series]]:
    """Give the share of each strategy's cases that has each label on the axis."""
    rows, series = [], []
    for number, name in enumerate(played.names):
        own, points = played[tally].where(strategy=number), []
        for label, part in own.by(axis).items():
            share = rate(own.per_case(part.by_batch()))
            rows.append({"strategy": name, axis: label, things: part.count} | as_row("rate", share))
            points.append(Point(label, *share))
        series.append(Series(name, number, points if own.count else []))
    return rows, series
