"""The games that can be played, by name."""

import re
from importlib import import_module

from simulator.errors import BadInput, unknown
from simulator.games.game import Game
from simulator.games.options import Layer
from simulator.spelling import plain

_registered: dict[str, Game] = {}


def register(game: Game) -> Game:
    """Make a game known to every command."""
    _registered[game.name] = game
    return game


def all_games() -> list[Game]:
    # The built-in games register themselves as any other would, from above the studies.
    import_module("simulator.catalog")
    return list(_registered.values())


def game_named(name: str) -> Game:
    return find_game(name)[0]


def find_game(name: str) -> tuple[Game, Layer]:
    """Find the game that a user means by this name, and the options that the name implies."""
    word, games = plain(name), all_games()
    for game in games:
        if word == game.name or word in game.aliases:
            return game, Layer(game.presets.get(word, {}))
    if re.fullmatch(r"(three|3)[ _-]?spot", word):
        raise BadInput(
            "Three-spot is Troika. Write --game troika, or --game kaiser for the usual club rules."
        )
    for game in (game for game in games if word in game.presets):
        raise BadInput(f"{word} is a preset. Write --game {game.name} --rules {word}.")
    raise unknown("game", str(name), [each for x in games for each in (x.name, *x.aliases)])
