"""Defines the options that the commands share."""

from typing import Any

import click


def option(*names: str, metavar: str, text: str, **more: Any) -> click.Option:
    return click.Option(names, metavar=metavar, help=text, show_default="default" in more, **more)


def game(default: str) -> click.Option:
    return option("--game", metavar="NAME", text="treason, troika or kaiser.", default=default)


def count(text: str, **more: Any) -> click.Option:
    return option("-n", metavar="COUNT", text=f"{text} 1e5 and 100k work too.", **more)


def strategies(name: str, text: str) -> click.Option:
    return option(f"--{name}", metavar="SPEC", text=text, multiple=True)


STRATEGY = option(
    "--strategy",
    metavar="SPEC",
    text="The player or team under study: [FILE.py:]NAME[:KEY=VALUE,...].",
    default="steady",
)
AGAINST = option(
    "--against",
    metavar="SPEC",
    text="Everyone else. In Treason, repeat it to name each other seat.",
    default=["steady"],
    multiple=True,
)
DEALS = count("Deals, rubbers or matches, each played in every seating.", default="100000")
UNIT = option(
    "--unit",
    metavar="UNIT",
    text="Treason: hand (default), rubber or match. Troika: match (default) or hand.",
)
RULE = option("--rule", metavar="KEY=VALUE", text="Change one rule. Repeatable.", multiple=True)
RULES = (
    option("--rules", metavar="NAME_OR_FILE", text="House rules: a preset or a TOML file."),
    RULE,
)
HOLDING = option(
    "--holding",
    metavar="CARDS",
    text='Deal the strategy these cards, or such a hand: "QS QH trumps=5+". Repeatable.',
    multiple=True,
    callback=lambda _context, _option, parts: parts or None,
)
INTERPRET = click.Option(
    ["--interpret"], is_flag=True, help="Run strategies as plain Python, to debug."
)
LOG = option("--log", metavar="FILE", text="Write every hand here, as JSON Lines.")
COMMON = (
    option("--seed", metavar="N", text="Chooses the deals.", default="0"),
    option("--jobs", metavar="N", text="Cores to use; all by default. No result depends on it."),
    option("--scheduler", metavar="ADDRESS", text="Spread the work over this Dask cluster."),
    option("--out", metavar="DIR", text="The report's folder; by default, one under results/."),
    option(
        "--format",
        "style",
        metavar="table|json|csv",
        text="json and csv write no report unless there is an --out.",
        default="table",
        type=click.Choice(["table", "json", "csv"], case_sensitive=False),
    ),
)
TABLE = UNIT, *RULES, HOLDING, INTERPRET, *COMMON
LINE_UP = STRATEGY, AGAINST, DEALS, *TABLE, LOG
