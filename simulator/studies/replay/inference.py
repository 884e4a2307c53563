"""A log does not state its rules. This finds some that give what it records."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from simulator.engine.decision import GIVE
from simulator.errors import BadInput
from simulator.games import json_text
from simulator.games.game import Game
from simulator.games.options import Layer, Options
from simulator.games.registry import all_games
from simulator.studies.replay.lines import Contest, Line, field_for, replay_all

COMMON_FIELDS = ("index", "seating", "hand", "dealer", "strategies")


class Inferred(NamedTuple):
    options: Options
    unit: str
    fits: bool  # If not, these rules allow the moves, but would have scored them otherwise.


def game_of(line: Line) -> Game:
    """Pick the game with the most kinds of move, of those whose every kind the line has."""
    possible = [
        game
        for game in all_games()
        if all(field_for(kind) in line for kind in game.decisions if kind != GIVE.name)
    ]
    if not possible:
        raise BadInput("That hand has no plays.")
    return max(possible, key=lambda game: len(game.decisions))


def infer(
    game: Game, given: list[Layer], units: list[str], contest: Contest, sample: list[Contest]
) -> Inferred:
    """Find the first rules that fit, with those that the user gave on top of each guess."""
    for options in _guesses(game, given, contest[0]):
        for unit in units:
            # The last contest of the sample may be cut short.
            if all(_fits(game, options, unit, each) for each in [contest, *sample[:-1]]):
                return Inferred(options, unit, True)
    # A log of one contest may be from a person who left before it ended.
    for options in _guesses(game, given, contest[0]) if len(sample) == 1 else ():
        for unit in (x for x in units if _fits(game, options, x, contest, is_finished=False)):
            return Inferred(options, unit, True)
    problem = BadInput("No rules allow those cards.")
    for options in _guesses(game, [], contest[0]):
        try:
            for _ in replay_all(game, options, units[0], contest):
                pass
            return Inferred(options, units[0], False)
        except BadInput as error:
            problem = error
    raise BadInput(f"Deal {contest[0]['index']} of the log cannot have been played. {problem}")


def _guesses(game: Game, given: list[Layer], line: Line) -> Iterator[Options]:
    for guess in game.rules_for_log(line):
        with suppress(BadInput):
            yield game.options.read(Layer(guess), *given)


def _fits(
    game: Game, options: Options, unit: str, contest: Contest, is_finished: bool = True
) -> bool:
    try:
        for line, hand in zip(contest, replay_all(game, options, unit, contest), strict=True):
            fields = game.log_fields(options, unit, hand.board.snapshot())
            again = json.loads(json_text.as_lines(fields))
            is_over = hand.board.state.contest_winners != 0
            recorded = {key: x for key, x in line.items() if key not in COMMON_FIELDS}
            if again != recorded or is_over != (is_finished and line is contest[-1]):
                return False
    except BadInput:
        return False
    return True
