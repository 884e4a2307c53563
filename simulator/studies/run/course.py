"""How the play goes: the tricks held at the end, and when the queens fall."""

import numpy as np

from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.stats.intervals import Ratio, rate
from simulator.studies.matchup.section import Played, Section
from simulator.studies.wording import as_row, listed

RAREST_DRAWN = 0.001


def final_tricks(played: Played) -> Section:
    rows, series = _spread(played, "tricks", "tricks", "hands", first=0)
    rules = played.job.options.in_force("hand")
    if rules.has_trick_rule:  # It could give far more than it does.
        rows = [row for row in rows if row["hands"] or row["tricks"] <= rules.hand_size]
    for each in series:
        while each.points[-1].value < RAREST_DRAWN:
            each.points.pop()
    counts = played.counts["tricks"].sum(axis=0)
    averages = counts @ np.arange(counts.shape[1]) / counts.sum(axis=1)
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
        f"{name} ends with {averages[0]:.1f} tricks on average, "
        f"and with none in {counts[0, 0] / counts[0].sum():.0%} of hands",
        "How often each strategy ends a hand with each number of tricks, with 95% intervals.",
        "Share of its hands",
        series,
        across="Tricks held at the end",
    )
    return Section(table, [chart])


def falls(played: Played, cards: str) -> Section:
    rows, series = _spread(played, "falls", "trick", "cards", first=1)
    running = played.counts["falls"].sum(axis=0).cumsum(axis=1)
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
        f"The trick in which each strategy plays its {cards}, with 95% intervals.",
        f"Share of its {cards}",
        series,
        across="Trick",
    )
    return Section(table, [chart], [f"{summary}."])


def _spread(
    played: Played, tally: str, key: str, things: str, first: int
) -> tuple[list[Row], list[Series]]:
    """For each strategy, the share of its count that is in each cell."""
    rows, series = [], []
    for number, name in enumerate(played.names):
        counts, points = played.counts[tally][:, number], []
        for place, column in enumerate(counts.T, start=first):
            share = rate(Ratio(column, counts.sum(axis=1), played.deals))
            row = {"strategy": name, key: place, things: int(column.sum())}
            rows.append(row | as_row("rate", share))
            points.append(Point(place, *share))
        series.append(Series(name, number, points if counts.any() else []))
    return rows, series
