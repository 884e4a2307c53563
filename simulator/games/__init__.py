"""The games. Each has its options, its view, and its rules as steps of the engine."""

from simulator.errors import unknown
from simulator.games.game import Game
from simulator.games.treason import TREASON

GAMES: dict[str, Game] = {game.name: game for game in (TREASON,)}


def find_game(name: str) -> Game:
    game = GAMES.get(str(name).strip().lower())
    if game is None:
        raise unknown("game", str(name), GAMES)
    return game
