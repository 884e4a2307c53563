"""The games. Each has its options, its view, and its rules as steps of the engine."""

from simulator.errors import unknown
from simulator.games.game import Game
from simulator.games.options import Layer
from simulator.games.treason import TREASON
from simulator.games.troika import TROIKA

GAMES = {game.name: game for game in (TREASON, TROIKA)}

# Each name that a game goes by, with the options that the name implies.
_NAMES = {name: (game, Layer({})) for name, game in GAMES.items()}
_NAMES["kaiser"] = TROIKA, Layer(TROIKA.presets["kaiser"])


def find_game(name: str) -> tuple[Game, Layer]:
    found = _NAMES.get(str(name).strip().lower())
    if found is None:
        raise unknown("game", str(name), _NAMES)
    return found
