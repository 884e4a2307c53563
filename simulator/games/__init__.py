"""The games. Each has its options, its view, and its rules as steps of the engine."""

import re

from simulator.errors import BadInput, unknown
from simulator.games.game import Game
from simulator.games.options import Layer
from simulator.games.treason import TREASON
from simulator.games.troika import TROIKA
from simulator.spelling import plain

GAMES = {game.name: game for game in (TREASON, TROIKA)}

# Each name that a game goes by, with the options that the name implies.
_NAMES = {name: (game, Layer({})) for name, game in GAMES.items()}
_NAMES["kaiser"] = TROIKA, Layer(TROIKA.presets["kaiser"])


def find_game(name: str) -> tuple[Game, Layer]:
    word = plain(name)
    if word in _NAMES:
        return _NAMES[word]
    if re.fullmatch(r"(three|3)[ _-]?spot", word):
        raise BadInput(
            "Three-spot is Troika. Write --game troika, or --game kaiser for the usual club rules."
        )
    for game in (game for game in GAMES.values() if word in game.presets):
        raise BadInput(f"{word} is a preset. Write --game {game.name} --rules {word}.")
    raise unknown("game", str(name), _NAMES)
