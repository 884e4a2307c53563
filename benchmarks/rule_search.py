"""Measures how often `balance --search` finds rules as good as the best, and for how much work.

    python benchmarks/rule_search.py [--experts] [--seeds 10] [--jobs N]

A small space is tried in full once, and then searched with other seeds. A search's choice is *as
good* if, in the full trial, it meets every aim that the best variant meets. Work is counted in
hands played and trained. To be quick, steady plays every stage unless --experts is given.
"""

from typing import Any

import click

import simulator
from simulator.reports import Result

SPACE = {
    "ties": ["void", "shared", "last_trick"],
    "penalty": ["all", "half", 2],
    "treason_trick_counts": [False, True],
    "trumps": ["turned", "none"],
    "treason_cards": ["Q", "J"],
}
AIMS = ["ties under 5%", "seat edge under 1.5 points", "most skill"]
QUICK = {"strategy": "steady", "n": 30_000}
WITH_EXPERTS = {"budget": 100_000, "n": 30_000, "master": 0}


def work(result: Result) -> int:
    settings = result.settings
    trained = sum(each["hands"] for each in settings["experts"] if each["source"] == "trained")
    return int(result.content.hands + trained + settings.get("search", {}).get("training_hands", 0))


@click.command(help=__doc__)
@click.option("--experts", is_flag=True)
@click.option("--seeds", default=10)
@click.option("--jobs", type=int)
def main(experts: bool, seeds: int, jobs: int | None) -> None:
    common: dict[str, Any] = {"vary": SPACE, "aim": AIMS, "jobs": jobs}
    common |= WITH_EXPERTS if experts else QUICK
    full = simulator.balance(**common, seed=0)
    ranking = full.tables["ranking"]
    is_met = full.tables["aims"].pivot(index="variant", columns="aim", values="result") == "met"
    as_good = (is_met >= is_met.loc[ranking["variant"][0]]).all(axis="columns")
    print(f"The best is {ranking['changes'][0]}. {as_good.sum()} of {len(ranking)} are as good.")

    found, parts = [], []
    for seed in range(1, seeds + 1):
        search = simulator.balance(**common, search=True, seed=seed)
        choice = search.tables["ranking"].iloc[0]
        place = list(ranking["variant"]).index(choice["variant"]) + 1
        found.append(bool(as_good[choice["variant"]]))
        parts.append(work(search) / work(full))
        verdict = "as good" if found[-1] else "worse"
        print(f"Seed {seed}: {choice['changes']}")
        print(f"  It is {verdict}, in place {place}, for {parts[-1]:.0%} of the work.")
    print(f"As good in {sum(found)} of {seeds} seeds, for at most {max(parts):.0%} of the work.")


if __name__ == "__main__":
    main()
