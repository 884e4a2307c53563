"""`simulate list`."""

import inspect
from types import FunctionType

import click


@click.command("list")
@click.option("--game", metavar="NAME", help="Only this game.")
def list_command(game: str | None) -> None:
    """Show the games, their rules and their strategies."""
    from reports import terminal
    from simulator.games import GAMES, find_game
    from simulator.players.loading import built_in

    out = terminal.console()
    for each in [find_game(game)] if game else GAMES.values():
        out.print(f"{each.name}: {each.summary}", style="bold")
        out.print(f"\nUnits (--unit): {', '.join(each.units)}")
        out.print("\nRules (--rule KEY=VALUE), with their defaults\n", style="bold")
        options = each.options
        rules = [
            (f"  {default} ", f"{field.description}: {options.values_of(key)}")
            for default, (key, field) in zip(
                options.read({}).as_texts(), options.model_fields.items(), strict=True
            )
        ]
        terminal.show_pairs(rules, out)
        out.print(
            "\nStrategies (--strategy NAME:KEY=VALUE,...), with their defaults\n", style="bold"
        )
        strategies = [
            (f"  {name} ", _describe(found)) for name, found in built_in(each.name).items()
        ]
        terminal.show_pairs(strategies, out)


def _describe(function: FunctionType) -> str:
    from simulator.players.player import parameters_of

    paragraphs = [" ".join(each.split()) for each in (inspect.getdoc(function) or "").split("\n\n")]
    parameters = [
        f"  {key}={default}  ({values})"
        for key, (default, _, values) in parameters_of(function).items()
    ]
    return "\n".join([*paragraphs, *parameters, ""])
