"""`simulate run`, `bids` and `replay`, which take the same settings."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from simulator.cli.output import announcing_compilation, present, prints_aside, progress_bar
from simulator.files import path_of

if TYPE_CHECKING:
    from simulator.studies.matchup.design import Designs

EXAMPLES = """\b
Examples:
  simulate --game treason --strategy kirby -n 100000
  simulate --strategy kirby:until=4,risk=0 --against whist -n 1M
  simulate --rule players=4 --rule penalty=half --unit rubber --format json
  simulate --game troika --strategy bold --rules saskatchewan
  simulate bids --strategy steady:boldness=0.5 --rules my-club.toml
  simulate --strategy my.py:dumper:until=4 --holding "queens=2 trumps=5+"
  simulate replay --strategy kirby --index 42
  simulate list
"""


def _option(*names: str, metavar: str, text: str, **more: Any) -> click.Option:
    return click.Option(names, metavar=metavar, help=text, show_default="default" in more, **more)


def _options(game: str) -> list[click.Parameter]:
    return [
        _option("--game", metavar="NAME", text="treason, troika or kaiser.", default=game),
        _option(
            "--strategy",
            metavar="SPEC",
            text="The player or team under study: [FILE.py:]NAME[:KEY=VALUE,...].",
            default="steady",
        ),
        _option(
            "--against",
            metavar="SPEC",
            text="Everyone else. In Treason, repeat it to name each other seat.",
            default=["steady"],
            multiple=True,
        ),
        _option(
            "-n",
            metavar="COUNT",
            text="Deals, rubbers or matches, each played in every seating. 1e5 and 100k work too.",
            default="100000",
        ),
        _option(
            "--unit",
            metavar="UNIT",
            text="Treason: hand (default), rubber or match. Troika: match (default) or hand.",
        ),
        _option("--rules", metavar="NAME_OR_FILE", text="House rules: a preset or a TOML file."),
        _option("--rule", metavar="KEY=VALUE", text="Change one rule. Repeatable.", multiple=True),
        _option(
            "--holding",
            metavar="CARDS",
            text='Deal the strategy these cards, or such a hand: "QS QH trumps=5+".',
        ),
        click.Option(
            ["--interpret"], is_flag=True, help="Run strategies as plain Python, to debug."
        ),
        _option("--seed", metavar="N", text="Chooses the deals.", default="0"),
        _option(
            "--jobs", metavar="N", text="Cores to use; all by default. No result depends on it."
        ),
        _option(
            "--out", metavar="DIR", text="The report's folder; by default, one under results/."
        ),
        _option(
            "--format",
            "style",
            metavar="table|json|csv",
            text="json and csv write no report unless there is an --out.",
            default="table",
            type=click.Choice(["table", "json", "csv"], case_sensitive=False),
        ),
        _option("--log", metavar="FILE", text="Write every hand here, as JSON Lines."),
    ]


def _command(game: str) -> Callable[[Callable[..., None]], click.Command]:
    return click.command(params=_options(game), epilog=EXAMPLES)


@_command("treason")
def run(**options: Any) -> None:
    """Play one strategy against others, and report who wins."""
    from simulator.studies.run import DESIGNS

    _study(DESIGNS, **options)


@_command("troika")
def bids(**options: Any) -> None:
    """Report how often each of Troika's bids is made, and what it earns."""
    from simulator.studies.bids import DESIGNS

    _study(DESIGNS, **options)


@_command("treason")
@click.option("--index", metavar="N", required=True, help="The deal's number in its run, from 0.")
@click.option("--seating", metavar="N", default="0", help="Which seating, from 0.")
@click.option("--hand", metavar="N", help="Only this hand of a rubber or match, from 0.")
def replay(
    n: str, jobs: str | None, log: str | None, out: str | None, style: str, **given: Any
) -> None:
    """Show one deal of a run, card by card. Give it the run's own options."""
    from simulator.studies.replay import replay

    # -n, --jobs and --log say nothing about a deal, but are accepted so that a run's can be pasted.
    with announcing_compilation(), prints_aside(style):
        result = replay(**given)
    present(result, style, path_of(out) if out else None)


def _study(designs: "Designs", jobs: str | None, out: str | None, style: str, **given: Any) -> None:
    from simulator.studies.matchup.design import Request, plan, workers_for
    from simulator.studies.study import Interrupted

    request = Request(**given)
    try:
        with announcing_compilation(), prints_aside(style):
            workers, study = workers_for(request, jobs), plan(designs, request)
            folder = (
                path_of(out) if out else Path("results", study.name) if style == "table" else None
            )
            if folder:
                study.check_folder(folder)
            with nullcontext() if request.interpret else progress_bar() as progress:
                result = study.carry_out(workers, progress)
    except Interrupted as interrupt:
        # A partial run must not replace a whole one under the name that we chose.
        partial = folder.with_name(f"{folder.name}-partial") if folder and not out else folder
        present(interrupt.result, style, partial)
        raise
    present(result, style, folder)
