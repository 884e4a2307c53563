"""With this hand, which should I play? Heat maps over two things about the cards at once."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

from simulator.reports import Column, HeatMap, Table, Tile
from simulator.studies.core.runner import Section
from simulator.studies.effects import by_bucket
from simulator.studies.effects.buckets import HandBuckets, Where
from simulator.studies.tactics.design import MOST, Trial
from simulator.studies.tactics.overall import COMPARISON, PLAYERS, TACTIC, first_case, labels

NAMES = ("by_hand", *(f"{kind}_{n + 1}" for kind in ("worth", "best") for n in range(MOST)))
DEEPEST = 10  # An effect of this many margins gets the full colour.
NAME_LETTERS = 7
GAINING = 0, 2, 3, 5  # These colours leave out the one that means a loss.


class Grid:
    """The buckets of a heat map, on the first two axes."""

    def __init__(self, buckets: HandBuckets) -> None:
        self.figure, (self.across, self.down, *_) = buckets.main, buckets.live_axes
        self.cells: list[list[Where]] = [
            [{self.down.key: y, self.across.key: x} for x in self.across.labels]
            for y in reversed(self.down.labels)
        ]
        self.size = len(self.down.labels) * len(self.across.labels)

    def chart(self, name: str, title: str, caption: str, tiles: list[list[Tile]]) -> HeatMap:
        axes = self.down.heading, self.down.labels[::-1], self.across.heading, self.across.labels
        return HeatMap(name, title, caption, *axes, tiles)


def section(trials: list[Trial]) -> Section:
    buckets = trials[0].left.buckets
    grid, first_field = Grid(buckets), [x for x in trials if x.field == trials[0].field]
    by_base = {x.base: [y for y in first_field if y.base == x.base] for x in first_field}
    single = [trial for trial in first_case(trials) if trial.forbidden]
    paying = [by_bucket.when_it_pays(f"always playing {x.tactic}", x.worth) for x in single]
    charts = [
        *(_best(grid, f"best_{n + 1}", rivals) for n, rivals in enumerate(by_base.values())),
        *(_worth(grid, f"worth_{n + 1}", x) for n, x in enumerate(single)),
    ]
    axes = grid.down, grid.across
    rows = [
        labels(trial) | {x.key: where[x.key] for x in axes} | comparison.row(where)
        for trial in first_field
        for comparison in trial.comparisons
        for row in grid.cells
        for where in row
    ]
    keys = [Column(axis.key, axis.heading) for axis in axes]
    columns = [TACTIC, *PLAYERS, COMPARISON, *keys, *buckets.columns]
    findings = [f"For {trials[0].base}, compared with never, {full}" for _, full in paying]
    return Section(Table("by_hand", "Effects, in the heat maps", columns, rows), charts, findings)


def _best(grid: Grid, name: str, rivals: Sequence[Trial]) -> HeatMap:
    figure, names, key = grid.figure, [each.tactic for each in rivals], ""
    if max(map(len, names)) > NAME_LETTERS:
        key = "".join(f" {ascii_uppercase[n]} is {name}." for n, name in enumerate(names))
        names = list(ascii_uppercase)

    def tile(where: Where) -> Tile:
        gaps = [each.forcing.gap(figure, where, grid.size * len(rivals)) for each in rivals]
        if math.isnan(gaps[0].value):
            return Tile("-")
        clear = [n for n, gap in enumerate(gaps) if gap.low > 0 and gap.value >= figure.margin]
        if not clear:
            return Tile("free" if all(gap.high < figure.margin for gap in gaps) else "?")
        best = max(clear, key=lambda n: gaps[n].value)
        strength = 0.3 + gaps[best].value / (DEEPEST * figure.margin)
        return Tile(
            names[best], figure.gap_text(gaps[best].value), GAINING[best % len(GAINING)], strength
        )

    tiles = [list(map(tile, row)) for row in grid.cells]
    gaining = sum(bool(each.note) for row in tiles for each in row)
    return grid.chart(
        name,
        f"Which should {rivals[0].base} play? A tactic clearly gains with {gaining or 'none'} of "
        f"these {grid.size} kinds of hand",
        f"The tactic that gains most over its own judgement, against {rivals[0].field}, with the "
        f"gain in {figure.unit}. 'Free' means that none gains materially, and '?' that it is too "
        f"close to call.{key}",
        tiles,
    )


def _worth(grid: Grid, name: str, trial: Trial) -> HeatMap:
    figure = grid.figure

    def tile(where: Where) -> Tile:
        gap = trial.worth.gap(figure, where)
        half_width = (gap.high - gap.low) / 2
        if not half_width <= by_bucket.VAGUEST_DRAWN * figure.margin:
            return Tile("-")
        is_clear = trial.worth.gap(figure, where, grid.size).is_clear
        strength = is_clear * (0.15 + abs(gap.value) / (DEEPEST * figure.margin))
        note = figure.give_or_take(half_width)
        return Tile(figure.gap_text(gap.value), note, int(gap.value < 0), strength)

    gaps = [trial.worth.gap(figure, where, grid.size) for row in grid.cells for where in row]
    gains, losses = sum(gap.low > 0 for gap in gaps), sum(gap.high < 0 for gap in gaps)
    return grid.chart(
        name,
        f"Always playing {trial.tactic} clearly beats never with {gains or 'none'} of these "
        f"{grid.size} kinds of hand, and loses with {losses or 'none'}",
        f"Always playing {trial.tactic} against never, in {figure.unit}, for {trial.base} against "
        f"{trial.field}. Blue gains, orange loses, and grey may be either, "
        "allowing for there being so many tiles.",
        [list(map(tile, row)) for row in grid.cells],
    )
