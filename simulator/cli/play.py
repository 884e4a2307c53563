"""A hand, rubber or match against the computer, in the terminal."""

import secrets
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Unpack

from simulator.cli.output import progress_bar
from simulator.cli.screen import HELP, Quit, Screen
from simulator.errors import BadInput
from simulator.files import Place, path_of
from simulator.games.board import Board
from simulator.players.lineup import Lineup, line_up
from simulator.players.player import Player
from simulator.reports import printable, terminal
from simulator.running.executor import Executor
from simulator.running.job import Job
from simulator.studies.advise import report, review, words
from simulator.studies.advise.sitting import PERSON, Sitting
from simulator.studies.advise.valuation import Adviser
from simulator.studies.core import inputs
from simulator.studies.core.log_file import LogFile, open_log
from simulator.studies.core.profile import advice_profile
from simulator.studies.core.setting import RuleKeywords, Setting, Strategies, Strategy, read
from simulator.studies.core.vocabulary import rules_in_words
from simulator.studies.core.wording import capitalised

MOST_REVIEWED = 3


def play(
    game: str = "treason",
    against: Strategies = "expert",
    *,
    partner: Strategy | None = None,
    unit: str | None = None,
    log: Place | None = None,
    **settings: Unpack[RuleKeywords],
) -> Path | None:
    """Play at the terminal, as `simulate play` does, and return where any `log` went.

    Without a `seed` the deals are new each time. The partner is by default like the opponents.
    """
    settings.setdefault("seed", secrets.randbelow(10**6))
    with progress_bar(True) as progress:  # New rules need an expert to be trained.
        setting = read(Executor(inputs.workers(None), progress), game, 1, unit=unit, **settings)
        advice_profile(setting.game)
        own = setting.seed % setting.options.pack.seats
        lineup = _seated(setting, own, against, partner)
        adviser = Adviser.among_experts(setting)
    job = Job(setting.game, setting.options, setting.unit, lineup, setting.seed, 1)
    screen = Screen(terminal.console(), own, partial(hint, adviser))
    kept: LogFile | None = None  # A log is kept only once it has a hand.
    try:
        with nullcontext() if log is None else open_log(path_of(log), 1) as file:
            screen.say(printable(_introduction(setting, lineup, own)))
            for caution in report.unproven(adviser.expert):
                screen.say(caution)
            for board, line in Sitting(job, screen.choose, screen.watch).hands():
                if file:
                    file.write(line, 1)
                    file.partial, kept = not board.state.contest_winners, file
                screen.show_result(board)
                screen.say(_review(adviser, board, own))
            if setting.unit != "hand":
                screen.show_winners(board)
    except Quit:
        pass
    except KeyboardInterrupt:
        _offer_review(setting, kept)
        raise
    _offer_review(setting, kept)
    return kept.path if kept else None


def _offer_review(setting: Setting, log: LogFile | None) -> None:
    if log:
        again = setting.command("replay", [], seed=None, from_log=str(log.path), review=True)
        print(f"\nTo go over the log:\n{printable(again)}")


def _seated(setting: Setting, own: int, against: Strategies, partner: Strategy | None) -> Lineup:
    """Opponents who are named one by one sit clockwise from the person."""
    game, seats = setting.game, setting.options.pack.seats
    if partner is not None and game.team_size == 1:
        raise BadInput(f"There are no partners in {game.name.capitalize()}. Leave out --partner.")
    person, others = Player("you", dict.fromkeys(game.decisions, ())), setting.players(against)
    line_up(person, others, setting.options.sides, game.team_size)  # It checks how many they are.
    clockwise = [person, *(others * seats)[: seats - 1]]
    if partner is not None:
        (clockwise[setting.options.sides],) = setting.players([partner])
    seating = tuple((seat - own + PERSON) % seats for seat in range(seats))
    players = {(each.name, each.digest): each for each in clockwise}
    numbers = [list(players).index((each.name, each.digest)) for each in clockwise]
    return Lineup(tuple(players.values()), (tuple(numbers[place] for place in seating),))


def _introduction(setting: Setting, lineup: Lineup, own: int) -> str:
    game, seating = setting.game, lineup.seatings[0]
    places = list(enumerate(words.places(len(seating), game.team_size)))[1:]
    who = (f"{place}: {lineup.names[seating[(own + n) % len(seating)]]}" for n, place in places)
    return (
        f"A {setting.unit} of {game.name.capitalize()}, by "
        f"{rules_in_words(game, setting.options, setting.unit)}. {game.summary}\n"
        f"{capitalised('; '.join(who))}.\n"
        f"For these deals again, add --seed {setting.seed}.\n{HELP}"
    )


def hint(adviser: Adviser, board: Board) -> str:
    advice = adviser.advise(board)
    return " ".join([*report.answer(advice, "among experts, "), *report.whereabouts(advice, board)])


def _review(adviser: Adviser, board: Board, own: int) -> str:
    found = review.mistakes(adviser, [board], [own], MOST_REVIEWED)
    lines = [f"{capitalised(str(each.grade))}: {each}." for each in found]
    return "\n".join(["", *(lines or ["Review: none of your moves was clearly a mistake."])])
