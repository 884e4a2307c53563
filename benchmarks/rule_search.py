"""Measures how often `balance --search` finds rules as good as the best, and for how much work.

    python benchmarks/rule_search.py [--experts] [--seeds 20] [--jobs N]

A small space is tried in full once, and then searched with other seeds. The full trial's leaders
and the searches' choices are too close for one trial to tell apart, so they are measured again on
many more deals. A choice is *as good* as the best if it then keeps to the limits, and is within a
point of the most skill of any that does. Work is counted in hands played and trained.

To be quick, steady plays every stage unless --experts is given.
"""

from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

import simulator
from simulator.reports import Result
from simulator.stats.verdicts import MARGIN

SPACE = {
    "ties": ["void", "shared", "last_trick"],
    "penalty": ["all", "half", 2],
    "treason_trick_counts": [False, True],
    "trumps": ["turned", "none"],
    "treason_cards": ["Q", "J"],
}
MOST_TIES, MOST_SEAT_EDGE = 0.05, 0.015
AIMS = [f"ties under {MOST_TIES:.0%}", f"seat edge under {MOST_SEAT_EDGE:.1%}", "most skill"]
LEADERS, CAREFUL_DEALS, CAREFUL_SEED = 6, 500_000, 999
QUICK = {"strategy": "steady", "n": 30_000}
WITH_EXPERTS = {"budget": 100_000, "n": 30_000, "master": 0}


def work(result: Result) -> int:
    settings = result.settings
    trained = sum(each["hands"] for each in settings["experts"] if each["source"] == "trained")
    return int(result.content.hands + trained + settings.get("search", {}).get("training_hands", 0))


def levels(result: Result, key: str) -> NDArray[np.float64]:
    table = result.tables[key]
    return np.array(table["value"][table["players"] == table["players"][0]])


@click.command(help=__doc__)
@click.option("--experts", is_flag=True)
@click.option("--seeds", default=20)
@click.option("--jobs", type=int)
def main(experts: bool, seeds: int, jobs: int | None) -> None:
    players: dict[str, Any] = (WITH_EXPERTS if experts else QUICK) | {"jobs": jobs}
    full = simulator.balance(vary=SPACE, aim=AIMS, **players)
    searches = [
        simulator.balance(vary=SPACE, aim=AIMS, search=True, seed=seed, **players)
        for seed in range(1, seeds + 1)
    ]
    choices = [each.tables["ranking"]["variant"][0] for each in searches]
    labels = list(dict.fromkeys([*full.tables["ranking"]["variant"][:LEADERS], *choices]))
    rules = [dict(rule.split("=") for rule in label.split(", ")) for label in labels]
    players |= {"n": CAREFUL_DEALS, "seed": CAREFUL_SEED}
    careful = simulator.balance(rules=rules, **players)
    ties, edge, skill = (levels(careful, key) for key in ("ties", "seat_edge", "skill"))
    keeps = (ties < MOST_TIES) & (edge < MOST_SEAT_EDGE)
    as_good = keeps & (skill >= skill[keeps].max() - MARGIN)
    for n, label in enumerate(labels):
        print(f"{label}\n  ties {ties[n]:.1%}, seat edge {edge[n]:.2%}, skill {skill[n]:.2%}")
        print(f"  {'as good' if as_good[n] else 'worse'}, and chosen {choices.count(label)} times")
    found = sum(as_good[labels.index(each)] for each in choices)
    part = max(map(work, searches)) / work(full)
    print(f"As good in {found} of {seeds} seeds, for at most {part:.0%} of the work.")


if __name__ == "__main__":
    main()
