"""With this hand, which should I play? Heat maps over two things about the cards at once."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

from simulator.reports import Column, HeatMap, Table, Tile
from simulator.studies.core.runner import Section
from simulator.studies.core.wording import in_full, role
from simulator.studies.effects import by_bucket
from simulator.studies.effects.buckets import HandBuckets, Where
from simulator.studies.tactics.design import MOST, Design, Trial
from simulator.studies.tactics.overall import COMPARISON, PLAYERS, TACTIC, first_case, labels

NAMES = ("by_hand", *(f"{kind}_{n + 1}" for kind in ("worth", "best") for n in range(MOST)))
DEEPEST = 10  # An effect of this many margins gets the full colour.
NAME_LETTERS = 7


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


def section(design: Design, trials: list[Trial]) -> Section:
    buckets = trials[0].left.buckets
    grid, first_field = Grid(buckets), [x for x in trials if x.field == trials[0].field]
    by_base = {x.base: [y for y in first_field if y.base == x.base] for x in first_field}
    single = [trial for trial in first_case(trials) if trial.forbidden]
    shown, *unshown = [
        *(_best(design, grid, f"best_{n + 1}", own) for n, own in enumerate(by_base.values())),
        *(_worth(design, grid, f"worth_{n + 1}", x) for n, x in enumerate(single)),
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
    table = Table("by_hand", "Effects, in the heat maps", columns, rows)
    question = f"With which hands should {role(trials[0].base)} play a tactic?"
    return Section(table, [shown], [f"{shown.title}."], question, unshown)


def _best(design: Design, grid: Grid, name: str, rivals: Sequence[Trial]) -> HeatMap:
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
            return Tile("no" if all(gap.high < figure.margin for gap in gaps) else "unsure")
        best = max(clear, key=lambda n: gaps[n].value)
        strength = 0.3 + gaps[best].value / (DEEPEST * figure.margin)
        return Tile(names[best], figure.gap_text(gaps[best].value), best, strength)

    tiles = [list(map(tile, row)) for row in grid.cells]
    gaining = sum(bool(each.note) for row in tiles for each in row)
    return grid.chart(
        name,
        f"For {role(rivals[0].base)}, a tactic clearly pays with {gaining or 'none'} of these "
        f"{grid.size} kinds of hand",
        f"The tactic to play {design.against_phrase(rivals[0].field)}, and its gain in "
        f"{by_bucket.unit(figure)}.{key}",
        tiles,
    )


def _worth(design: Design, grid: Grid, name: str, trial: Trial) -> HeatMap:
    figure = grid.figure

    def tile(where: Where) -> Tile:
        gap = trial.worth.gap(figure, where)
        half_width = (gap.high - gap.low) / 2
        if not half_width <= by_bucket.VAGUEST_DRAWN * figure.margin:
            return Tile("-")
        gains = trial.worth.gap(figure, where, grid.size).low > 0
        strength = gains * (0.25 + gap.value / (DEEPEST * figure.margin))
        return Tile(figure.gap_text(gap.value), figure.give_or_take(half_width), 0, strength)

    gaps = [trial.worth.gap(figure, where, grid.size) for row in grid.cells for where in row]
    gains, losses = sum(gap.low > 0 for gap in gaps), sum(gap.high < 0 for gap in gaps)
    return grid.chart(
        name,
        f"Always playing {design.tactic_phrase(trial.tactic)} clearly beats never playing it with "
        f"{gains or 'none'} of these {grid.size} kinds of hand, and loses with {losses or 'none'}",
        f"The gain in {by_bucket.unit(figure)}, for {in_full(trial.base)} "
        f"{design.against_phrase(trial.field)}. Clear gains are shaded.",
        [list(map(tile, row)) for row in grid.cells],
    )
