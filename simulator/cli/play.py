"""A hand, rubber or match against the computer, in the terminal."""

import json
import secrets
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Unpack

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
from simulator.studies.core.log_file import open_log
from simulator.studies.core.profile import advice_profile, needed
from simulator.studies.core.setting import RuleKeywords, Setting, Strategies, Strategy, read
from simulator.studies.core.vocabulary import rules_in_words
from simulator.studies.core.wording import capitalised
from simulator.studies.replay.lines import Line, replay_all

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
    """Play at the terminal, as `simulate play` does, and return where the `log` went.

    Without a `seed` the deals are new each time. The partner is by default like the opponents.
    """
    settings.setdefault("seed", secrets.randbelow(10**6))
    setting = read(Executor(inputs.workers(None)), game, 1, unit=unit, **settings)
    advice_profile(setting.game)
    own = setting.seed % setting.options.pack.seats
    lineup = _seated(setting, own, against, partner)
    job = Job(setting.game, setting.options, setting.unit, lineup, setting.seed, 1)
    adviser, lines = Adviser(setting, *setting.players("expert")), list[Line]()

    def hint(board: Board) -> str:
        advice = adviser.advise(board)
        return " ".join([*report.answer(advice), *report.whereabouts(advice, board)])

    screen = Screen(terminal.console(), own, hint)
    with ExitStack() as stack:
        file = None if log is None else stack.enter_context(open_log(path_of(log), 1))
        screen.say(printable(_introduction(setting, lineup, own)))
        with suppress(Quit):
            for line in Sitting(job, screen.choose, screen.watch).hands():
                if file:
                    file.write(line, 1)
                lines.append(json.loads(line))
                _close_hand(setting, lines, own, screen, adviser)
            if file:
                file.partial = False
    if file:
        screen.say(f"\nLog: {printable(str(file.path))}")
    return file.path if file else None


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
        f"{capitalised('; '.join(who))}. For these deals again, add --seed {setting.seed}.\n{HELP}"
    )


def _close_hand(
    setting: Setting, lines: list[Line], own: int, screen: Screen, adviser: Adviser
) -> None:
    *_, hand = replay_all(setting.game, setting.options, setting.unit, lines)
    screen.say("\nThe hand is over. The deal was:", style="bold")
    screen.show_deal(hand.board)
    narrate = needed(setting.game, lambda profile: profile.narrate)
    screen.say(narrate(replace(hand, names=words.seat_names(hand.board, own))).outcome)
    found = review.mistakes(adviser, hand.board, [own])[:MOST_REVIEWED]
    for each in found:
        screen.say(f"{capitalised(str(each.grade))}: {each}.")
    if not found:
        screen.say("Review: none of your moves was clearly a mistake.")
