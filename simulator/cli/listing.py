"""Defines `simulate list`, which shows each game's rules, presets and strategies."""

import inspect
from types import FunctionType
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from simulator.games.game import Game

_PLACEHOLDERS = {"weights": "FILE"}


@click.command("list")
@click.option("--game", metavar="NAME", help="Only this game.")
def list_command(game: str | None) -> None:
    """Show the games, their rules and their strategies."""
    from simulator.games.registry import all_games, find_game
    from simulator.reports import terminal

    out = terminal.console()
    for each in [find_game(game)[0]] if game else all_games():
        out.print(f"{each.name}: {each.summary}", style="bold")
        out.print(f"\nUnits (--unit): {', '.join(each.units)}\n")
        for heading, entries in _entries(each).items():
            if entries:
                out.print(f"{heading}\n", style="bold")
                terminal.show_pairs([(f"  {name} ", text) for name, text in entries.items()], out)
                out.print()


def _entries(game: Game) -> dict[str, dict[str, str]]:
    from simulator.games.options import Layer
    from simulator.players.loading import built_in

    options = game.options
    defaults = dict(zip(options.model_fields, options.read().as_texts(), strict=True))
    return {
        "Rules (--rule KEY=VALUE), with their defaults": {
            defaults[key]: f"{field.description}: {options.values_of(key)}"
            for key, field in options.model_fields.items()
        },
        "Presets (--rules NAME)": {
            name: ", ".join(options.read(Layer(preset)).as_texts(changed_only=True))
            for name, preset in game.presets.items()
        },
        "Strategies (--strategy NAME:KEY=VALUE,...), with their defaults": {
            name: _describe(function, game) for name, function in built_in(game).items()
        },
    }


def _describe(function: FunctionType, game: Game) -> str:
    from simulator.players.player import functions_of, parameters_of

    texts = [inspect.getdoc(each) or "" for each in functions_of(function, game).values()]
    paragraphs = [" ".join(part.split()) for text in texts for part in text.split("\n\n") if part]
    parameters = [
        f"  {key}={_PLACEHOLDERS.get(key, 'SPEC') if default is None else default}  ({values})"
        for key, (default, _, values) in parameters_of(function, game).items()
    ]
    return "\n".join([*paragraphs, *parameters, ""])
