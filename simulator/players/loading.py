"""Picks out a game's strategies from a file's functions, and loads the built-in ones so too."""

from functools import cache
from pathlib import Path
from types import FunctionType

from simulator.games.game import Game
from simulator.players.declare import declaration_of
from simulator.scripts import functions_in

# The folder is found by location, so that a user's own strategies.py cannot stand in for it.
BUILT_IN = Path(__file__).parents[2] / "strategies"


def declared_for(game: str, functions: dict[str, FunctionType]) -> dict[str, FunctionType]:
    return {
        name: function
        for name, function in functions.items()
        if (declared := declaration_of(function)) and declared.game == game
    }


@cache
def built_in(game: Game) -> dict[str, FunctionType]:
    found: dict[str, FunctionType] = {}
    for file in sorted(game.strategies.glob("*.py")):
        found |= declared_for(game.name, functions_in(file))
    return found
