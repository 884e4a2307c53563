"""Measures how strong `expert` and `master` are.

    python benchmarks/strength.py [PART ...]

The parts are expert, master, options and warm. Each line gives a win share and its 95% interval.
"""

import tempfile
import time
from pathlib import Path
from typing import Any

import click

import simulator

STORED = Path(__file__).parents[1] / "tests" / "stored"
PRESETS = (None, "kaiser", "saskatchewan")
RIVALS = {
    "treason": ("steady", "kirby", "retter", "whist", "hearts", "random"),
    "troika": ("steady", "cautious", "bold", "random"),
}
OPTIONS = {
    "treason": (
        "must_trump=true",
        "pass_cards=3",
        "players=2",
        "leftover=face_down hand_size=13",
        "dealer_swaps=true",
        "tricks_to_win=12",
        "players=4 pass_cards=2 dealer_swaps=true must_trump=true ties=last_trick",
    ),
    "troika": (
        "must_trump=true",
        "pass_cards=2",
        "kitty=true",
        "low_no_trump=above",
        "kaiser_bid=true",
        "kitty=true low_no_trump=below low_counters=weakest pass_cards=1 must_trump=true",
    ),
}
DISTANT: tuple[dict[str, Any], ...] = (
    {"players": 5},
    {"trumps": "none"},
    {"trick_rule": f"{STORED / 'jacks.py'}:jacks_cost_one"},
)


def show(label: str, strategy: str, against: str, n: int, **settings: Any) -> None:
    result = simulator.run(strategy=strategy, against=against, n=n, **settings)
    row = result.tables["strategies"].iloc[0]
    share, low, high = (row[f"win_share{end}"] for end in ("", "_low", "_high"))
    print(f"{share:7.1%} ({low:.1%} to {high:.1%})  {label}", flush=True)


def released(game: str, preset: str | None = None) -> str:
    """The expert that came with release 0.2.0."""
    return f"expert:weights={STORED / '-'.join(filter(None, ('0.2.0', game, preset)))}.npz"


def trained(folder: str, **settings: Any) -> str:
    started, file = time.perf_counter(), Path(folder) / "weights.npz"
    simulator.train(save=file, **settings)
    print(f"  trained and reported on in {time.perf_counter() - started:.0f} seconds")
    return f"expert:weights={file}"


def expert(folder: str) -> None:
    show("Treason, against 0.2.0", "expert", released("treason"), 100_000)
    for rival in RIVALS["treason"]:
        show(f"Treason, against {rival}", "expert", rival, 40_000)
    for skill in (0, 0.25, 0.5, 0.75):
        show(f"Treason, skill {skill}", f"expert:skill={skill}", "steady", 10_000)
        show(f"Troika, skill {skill}", f"expert:skill={skill}", "steady", 2000, game="troika")
    for preset in PRESETS:
        for rival in (released("troika", preset), *RIVALS["troika"]):
            label = f"{preset or 'Troika'}, against {Path(rival).name}"
            show(label, "expert", rival, 10_000, game="troika", rules=preset)


def master(folder: str) -> None:
    for game, n in ("treason", 2000), ("troika", 500):
        for rival in ("expert", *RIVALS[game]):
            show(f"{game}, against {rival}", "master", rival, n, game=game)


def options(folder: str) -> None:
    """The expert that is trained on first use, against `steady`."""
    for game, every in OPTIONS.items():
        for rule in every:
            unit = "rubber" if "tricks_to_win" in rule else None
            show(
                f"{game} {rule}", "expert", "steady", 4000, game=game, unit=unit, rule=rule.split()
            )


def warm(folder: str) -> None:
    """A warm start on the usual budget, against a training from nothing on 8M hands."""
    for rule in DISTANT:
        cold = trained(folder, n="8M", start="nothing", rule=rule)
        show(f"{rule}, warm against cold", "expert", cold, 40_000, rule=rule)
        for name, player in ("warm", "expert"), ("cold", cold):
            tables = simulator.run(strategy=player, against=player, n=200_000, rule=rule).tables
            ties, seats = tables["strategies"]["tie_rate"][0], tables["seats"]["win_share"]
            print(f"  {name}: {ties:.1%} ties, and seats {' '.join(f'{x:.1%}' for x in seats)}")


PARTS = {part.__name__: part for part in (expert, master, options, warm)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for part in parts or PARTS:
            PARTS[part](folder)


if __name__ == "__main__":
    main()
