"""Measures the bidding card: how a team that follows it fares, and how far it depends on the seed.

    python benchmarks/card.py [--rules NAME] [--strategy expert] [-n 100000] [--seeds 2]

It makes a card from each seed, with the strategy on both sides. A cell is a row, a strain and a
count, and two cards agree in it if they give the same call. Cells where neither card bids are easy
to agree on, so the share is also given without them.
"""

from itertools import combinations
from statistics import fmean

import click

import simulator
from simulator.reports import Result

Row = tuple[str, str, str]  # A place, a standing bid and a strain.
Cells = dict[Row, dict[int, str]]  # Each row has its bid, or "", by count.
SEED_STEP = 10  # A card is tried on the next seed's deals, so neighbouring seeds share some.


def cells_of(result: Result) -> Cells:
    cells: Cells = {}
    for cell in result.tables["crib_cells"].to_dict("records"):
        bid = "" if cell["bid"] in ("pass", "none") else cell["bid"]
        cells.setdefault((cell["seat"], cell["standing"], cell["strain"]), {})[cell["count"]] = bid
    return cells


def read_off(cells: Cells, row: Row, count: int) -> str:
    """A count beyond a card's columns goes with the nearest, and a missing row has no bid."""
    own = cells.get(row)
    return own[min(max(count, min(own)), max(own))] if own else ""


def compared(first: Cells, second: Cells) -> list[tuple[str, str]]:
    """Give both cards' bids for each cell that either prints."""
    return [
        (read_off(first, row, count), read_off(second, row, count))
        for row in first | second
        for count in first.get(row, {}) | second.get(row, {})
    ]


@click.command(help=__doc__)
@click.option("--rules", multiple=True, default=("default", "kaiser", "saskatchewan"))
@click.option("--strategy", default="expert")
@click.option("-n", default="100000")
@click.option("--seeds", default=2, type=click.IntRange(2))
@click.option("--jobs", type=int)
def main(rules: tuple[str, ...], strategy: str, n: str, seeds: int, jobs: int | None) -> None:
    for name in rules:
        print(name)
        cards = []
        for seed in range(0, seeds * SEED_STEP, SEED_STEP):
            result = simulator.bids(
                "troika", strategy, strategy, n, rules=name, seed=seed, jobs=jobs
            )
            (trial,) = result.tables["crib_trial"].to_dict("records")
            spread = f"{trial['win_share_low']:.1%} to {trial['win_share_high']:.1%}"
            print(f"  seed {seed}: wins {trial['win_share']:.1%} ({spread})", flush=True)
            cards.append(cells_of(result))
        pairs = [pair for both in combinations(cards, 2) for pair in compared(*both)]
        agreeing = fmean(one == other for one, other in pairs)
        bidding = fmean(one == other for one, other in pairs if one or other)
        print(f"  {agreeing:.1%} of cells agree, and {bidding:.1%} of those with a bid", flush=True)


if __name__ == "__main__":
    main()
