"""Defines a command for each study, which is imported only when run so that --help is quick."""

from importlib import import_module
from typing import Any

import click

from simulator.cli import options
from simulator.cli.options import COMMON, LINE_UP, RULES, TABLE, count, game, option
from simulator.cli.output import announcing, present, prints_aside, progress_bar
from simulator.files import path_of
from simulator.studies.core.study import RESULTS, Interrupted, planned

EXAMPLES = """\b
Examples:
  simulate --game treason --strategy kirby -n 100000
  simulate --strategy kirby:until=4,risk=0 --against whist -n 1M
  simulate --rule players=4 --rule penalty=half --unit rubber --format json
  simulate --game troika --strategy expert --rules saskatchewan
  simulate bids --strategy steady:boldness=0.5 --rules my-club.toml
  simulate --strategy my.py:dumper:until=4 --holding "queens=2 trumps=5+"
  simulate tactics
  simulate tournament --game troika
  simulate balance --vary penalty=all,half --aim "ties under 5%"
  simulate balance --search --aim "fair seats" --aim "most skill"
  simulate train --rule penalty=half --save half.npz
  simulate replay --strategy kirby --index 42
  simulate replay --from hands.jsonl --index 3 --review
  simulate advise --game kaiser --hand A.AK95.T.98 --bids 7 --score 45-40
  simulate advise --hand AQ84.K72.T9653.J8642 --turned 8H --plays KS
  simulate play --rule ties=last_trick --against steady
  simulate list
"""
ANY_GAME = option("--game", metavar="NAME", text="treason (default), troika or kaiser.")


def _examples(name: str) -> str:
    start = "  simulate -" if name == "run" else f"  simulate {name}"
    lines = EXAMPLES.splitlines()
    return "\n".join([*lines[:2], *(line for line in lines if line.startswith(start))])


def _command(name: str, summary: str, *parameters: click.Option) -> click.Command:
    def carry_out(**given: Any) -> None:
        _study(name, **given)

    return click.Command(name, None, carry_out, list(parameters), summary, _examples(name), summary)


run = _command(
    "run", "Play one strategy against others, and report who wins.", game("treason"), *LINE_UP
)
bids = _command(
    "bids",
    "Report how often each of Troika's bids is made, and work out what to bid.",
    game("troika"),
    *LINE_UP,
)
tactics = _command(
    "tactics",
    "Measure what a tactic is worth: forced, forbidden and free, on the same deals.",
    game("treason"),
    options.strategies("strategy", "A tactic; by default kirby and retter. Repeatable."),
    options.strategies("base", "Who plays it; by default expert, steady and a weak player."),
    options.strategies("against", "A field of opponents, in place of the usual ones. Repeatable."),
    count("Deals, rubbers or matches, each played in every way.", default="50000"),
    *TABLE,
)
tournament = _command(
    "tournament",
    "Play every line-up of some strategies, and rank them.",
    game("treason"),
    options.strategies("strategy", "An entrant; by default, every built-in one. Repeatable."),
    count("Deals, rubbers or matches for each line-up; by default, enough for 0.3 points."),
    options.UNIT,
    *RULES,
    options.INTERPRET,
    *COMMON,
)
balance = _command(
    "balance",
    "Compare sets of rules under experts trained for each, and recommend one.",
    ANY_GAME,
    option(
        "--vary", metavar="KEY=A,B,C", text="Values of a rule. Repeat it for a grid.", multiple=True
    ),
    option("--study", metavar="FILE", text="A TOML file of named variants, and aims."),
    option(
        "--rules",
        metavar="NAME_OR_FILE",
        text="House rules. Repeat it to compare them.",
        multiple=True,
    ),
    options.RULE,
    option(
        "--aim",
        metavar="AIM",
        text='Such as "ties under 5%", "fair seats" or "most skill". Repeatable.',
        multiple=True,
    ),
    click.Option(["--search"], is_flag=True, help="Look for the rules that best meet the aims."),
    option("--strategy", metavar="SPEC", text="Put this in every seat, and train nobody."),
    click.Option(
        ["--thorough"], is_flag=True, help="Five replicates, and again at double the budget."
    ),
    option("--replicates", metavar="N", text="Experts for each variant; by default 3."),
    option("--budget", metavar="HANDS", text="For each expert's training; 1M, or 2M in Troika."),
    option("--start", metavar="FROM", text="parents (default), or nothing, with a larger budget."),
    count("Rubbers or matches for each variant and player; 80k, or 50k in Troika."),
    option("--master", metavar="N", text="How many of those master plays; 500, or 100 in Troika."),
    option("--unit", metavar="UNIT", text="Treason: rubber (default) or match."),
    *COMMON,
)
train = _command(
    "train",
    "Train an expert by self-play, and report what it has learned.",
    game("treason"),
    count("The budget, in hands; by default 3M, or 12M in Troika. From weights, 1M or 2M."),
    option("--against", metavar="SPEC", text="Learn to beat this strategy, in place of itself."),
    option(
        "--start", metavar="FROM", text="nothing, shipped (the default for new rules) or a file."
    ),
    option("--save", metavar="FILE", text="Where the weights go; by default, under results/."),
    *RULES,
    *COMMON,
)
advise = _command(
    "advise",
    "Say what to bid or play, and what each other choice would lose.",
    game("treason"),
    option("--hand", metavar="CARDS", text="Your cards, as dealt or as they are.", required=True),
    option("--turned", metavar="CARD", text="In Treason, the card that was turned up."),
    option("--bids", metavar="CALLS", text='Every call so far, in order: "pass 7".'),
    option("--trumps", metavar="SUIT", text="In Troika, the suit that was named."),
    option("--plays", metavar="CARDS", text="Every card played so far, in order."),
    option(
        "--score", metavar="OURS-THEIRS", text="In Treason, hands won, clockwise from you: 1-0-1."
    ),
    click.Option(["--raised"], is_flag=True, help="A no-trump contract has raised the target."),
    option("--hands-played", metavar="N", text="So far, if the rule max_hands is near."),
    option("--face-up", metavar="CARDS", text="In Treason, the other cards that were left over."),
    option("--dealer", metavar="WHO", text="me, left, right, partner... Needed to pass a card."),
    option("--gave", metavar="CARDS", text="The cards that you have passed."),
    option("--got", metavar="CARDS", text="The cards that were passed to you."),
    option("--kitty", metavar="CARDS", text="The kitty, if you took it."),
    option("--discarded", metavar="CARDS", text="Your discards, or in Treason the dealer's."),
    option("--against", metavar="SPEC", text="Who all the others are.", default="expert"),
    option("--weights", metavar="FILE", text="An expert from simulate train, to judge with."),
    count("Deals of the unseen cards to try; by default, as many as take a second."),
    *RULES,
    *(each for each in COMMON if each.name != "scheduler"),
)


@click.command(params=[ANY_GAME, *LINE_UP], epilog=_examples("replay"))
@click.option("--index", metavar="N", help="The deal's number in its run, from 0.")
@click.option("--seating", metavar="N", default="0", help="Which seating, from 0.")
@click.option("--hand", metavar="N", help="Only this hand of a rubber or match, from 0.")
@click.option("--from", "from_log", metavar="LOG", help="Read the deal and its moves from a log.")
@click.option("--review", is_flag=True, help="Mark the moves that cost most.")
def replay(out: str | None, style: str, **given: Any) -> None:
    """Show one deal of a run, card by card. Give it the run's own options, or its log."""
    from simulator.studies.replay import replay

    # These say nothing about a deal, but are accepted so that a run's options can be pasted.
    del given["n"], given["jobs"], given["scheduler"], given["log"]
    with announcing(), prints_aside(style):
        result = replay(**given)
    present(result, style, path_of(out) if out else None)


@click.command(
    params=[game("treason"), options.UNIT, *RULES, options.LOG], epilog=_examples("play")
)
@click.option(
    "--against",
    metavar="SPEC",
    default=["expert"],
    multiple=True,
    help="The others; by default expert. In Treason, repeat it to name each, from your left.",
)
@click.option("--partner", metavar="SPEC", help="In Troika; by default, the same as the others.")
@click.option("--seed", metavar="N", help="Chooses the deals; by default they are new each time.")
def play(**given: Any) -> None:
    """Play a hand, rubber or match against the computer, with hints and a review."""
    from simulator.cli.play import play

    with announcing():
        play(**{key: value for key, value in given.items() if value is not None})


COMMANDS = [run, bids, tactics, tournament, balance, train, replay, advise, play]


def _study(name: str, out: str | None, style: str, **given: Any) -> None:

    plan, folder = import_module(f"simulator.studies.{name}").plan, path_of(out) if out else None
    try:
        with (
            announcing(),
            prints_aside(style),
            progress_bar(not given.get("interpret")) as report,
            planned(plan, report, out=out or None, **{"scheduler": None} | given) as study,
        ):
            if style == "table" and not folder and study.is_kept:
                folder = RESULTS / study.name
                study.check_folder(folder)
            result = study.carry_out()
    except Interrupted as interrupt:
        # The name that we chose stands for the whole run, so a partial one does not take it.
        partial = folder.with_name(f"{folder.name}-partial") if folder and not out else folder
        present(interrupt.result, style, partial)
        raise
    present(result, style, folder)
