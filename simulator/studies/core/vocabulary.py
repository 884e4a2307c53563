"""Puts a study's rules and players into words, for a reader who has not seen the manual."""

import inspect
from collections.abc import Iterable

from simulator.games.game import Game
from simulator.games.options import Options
from simulator.players.declare import declaration_of
from simulator.players.loading import built_in
from simulator.players.player import Player
from simulator.studies.core.profile import profile_of
from simulator.studies.core.wording import listed

OWN_RULES = {
    "legal_rule": "the cards that may be played are set",
    "trick_rule": "tricks are scored",
    "hand_rule": "hands are scored",
}


def rule_in_words(game: Game, options: Options, key: str) -> str:
    """State one option's value as a clause, such as "a queen costs half of your tricks"."""
    if key in OWN_RULES:
        rule = options.own_rules.get(key)
        return f"{OWN_RULES[key]} {f'by {rule}' if rule else 'as usual'}"
    if clause := profile_of(game).vocabulary.rules(options).get(key):
        return clause
    setting = dict(zip(type(options).model_fields, options.as_texts(), strict=True))[key]
    return f"{setting} ({type(options).model_fields[key].description})"


def changes_in_words(
    game: Game, options: Options, unit: str, baseline: Options | None = None
) -> list[str]:
    """State each rule that differs from the baseline's, or the usual one, and bears on the unit."""
    usual, idle = dict(baseline or options.read()), options.unused_in(unit)
    changed = [key for key, value in options if value != usual[key] and key not in idle]
    return [rule_in_words(game, options, key) for key in changed]


def rules_in_words(game: Game, options: Options, unit: str) -> str:
    usual, changes = profile_of(game).vocabulary.usual_rules, changes_in_words(game, options, unit)
    return f"{usual}, except that {listed(changes)}" if changes else usual


def players_in_words(game: Game, players: Iterable[Player]) -> dict[str, str]:
    """Explain the strategies and tactics in these players. A user's own has only its docstring."""
    known, ours, found = profile_of(game).vocabulary.players, built_in(game), {}
    for function in dict.fromkeys(link.function for each in players for link in each.links):
        name, summary = function.__name__, (inspect.getdoc(function) or "").partition("\n\n")[0]
        text = known.get(name, summary) if ours.get(name) is function else summary
        if text and declaration_of(function):
            found[name] = " ".join(text.split())
    return found
