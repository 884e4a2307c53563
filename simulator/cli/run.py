"""`simulate run`."""

from pathlib import Path

import click

from simulator.cli.output import announcing_compilation, present, progress_bar

EXAMPLES = """\b
Examples:
  simulate --game treason --strategy kirby -n 100000
  simulate --strategy kirby:until=4,risk=0 --against whist -n 1M
  simulate --strategy retter --against whist --against hearts --unit rubber
  simulate --rule players=4 --rule penalty=half --format json
  simulate list
"""


@click.command("run", epilog=EXAMPLES)
@click.option("--game", default="treason", metavar="NAME", help="The game.", show_default=True)
@click.option(
    "--strategy",
    default="steady",
    metavar="SPEC",
    show_default=True,
    help="The player under study: [FILE.py:]NAME[:KEY=VALUE,...].",
)
@click.option(
    "--against",
    multiple=True,
    default=["steady"],
    metavar="SPEC",
    show_default=True,
    help="Everyone else. Repeat it to name each other seat.",
)
@click.option(
    "-n",
    default="100000",
    metavar="COUNT",
    show_default=True,
    help="Deals, rubbers or matches, each played in every seating. 1e5 and 100k work too.",
)
@click.option("--unit", metavar="UNIT", help="hand (the default), rubber or match.")
@click.option("--rule", multiple=True, metavar="KEY=VALUE", help="Change a rule. Repeatable.")
@click.option("--seed", default="0", metavar="N", show_default=True, help="Chooses the deals.")
@click.option(
    "--jobs", metavar="N", help="Cores to use. Results never depend on it.  [default: all]"
)
@click.option("--out", metavar="DIR", help="The report's folder.  [default: one under results/]")
@click.option(
    "--format",
    "style",
    type=click.Choice(["table", "json", "csv"], case_sensitive=False),
    default="table",
    show_default=True,
    help="json and csv write no report unless there is an --out.",
)
@click.option("--log", metavar="FILE", help="Write every hand here, as JSON Lines.")
def run_command(
    game: str,
    strategy: str,
    against: tuple[str, ...],
    n: str,
    unit: str | None,
    rule: tuple[str, ...],
    seed: str,
    jobs: str | None,
    out: str | None,
    style: str,
    log: str | None,
) -> None:
    """Play one strategy against others, and report who wins."""
    from simulator.studies import inputs
    from simulator.studies.run import plan
    from simulator.studies.study import Interrupted

    workers = inputs.workers(jobs)
    study = plan(game, strategy, against, n, unit, rule, seed, logged=log is not None)
    folder = Path(out) if out else Path("results", study.name) if style == "table" else None
    if folder:
        study.check_folder(folder)
    try:
        with announcing_compilation(), progress_bar() as progress:
            result = study.carry_out(workers, log, progress)
    except Interrupted as interrupt:
        # A partial run must not replace a whole one under the name that we chose.
        partial = folder.with_name(f"{folder.name}-partial") if folder and not out else folder
        present(interrupt.result, style, partial)
        raise
    present(result, style, folder)
