"""Which of the rules in force a player's code never reads, and so cannot be playing to."""

from collections.abc import Iterator
from types import FunctionType, ModuleType

from simulator.compiler import fingerprint
from simulator.dominance import undominated_bids
from simulator.engine.decision import GIVE, PLAY
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.games.probing import examine
from simulator.players.player import Link, Player
from simulator.studies.core.profile import profile_of

# A player who is blind to one of these may be playing another game altogether.
OWN_SCORING = "trick_rule", "hand_rule"


def unread(player: Player, game: Game, options: Options) -> list[str]:
    """List the changed options that a player is blind to. An expert has learned them all."""
    usual, profile = dict(options.read()), profile_of(game)
    shown_by = {**profile.shown_by, **{key: {f"has_{key}"} for key in OWN_SCORING}}
    changed = [key for key, value in options if key in shown_by and value != usual[key]]
    if player.has_weights or not changed:
        return []

    def heeds(key: str) -> bool:
        # Giving up a card well does not make up for playing the hand blind.
        kinds = {PLAY.name} if key in profile.shown_in_play else player.chains.keys() - {GIVE.name}
        links = [link for kind in kinds for link in player.chains[kind]]
        functions = {each for link in links for each in _functions(link)}
        codes = [code for each in functions for code in fingerprint.with_nested(each.__code__)]
        names = {name for code in codes for name in (*code.co_names, *code.co_consts)}
        rule = options.own_rules.get(key)
        return (
            not names.isdisjoint(shown_by[key])
            or (rule is not None and rule.function.__code__ in codes)
            or (key == "trick_rule" and examine(game, options).is_usual)
        )

    return [key for key in changed if not heeds(key)]


def _functions(link: Link) -> Iterator[FunctionType]:
    """Find a link's function, and every other that it names, however indirectly."""
    is_opaque = fingerprint.is_library if link.compiled else fingerprint.is_installed
    seen: set[tuple[int, int]] = set()
    waiting: list[tuple[object, FunctionType | None]] = [(link.function, None)]
    while waiting:
        value, user = waiting.pop()
        if (key := (id(value), id(user) if isinstance(value, ModuleType) else 0)) in seen:
            continue
        seen.add(key)
        parts: list[object] = []
        match value:
            case FunctionType() | ModuleType() if user and is_opaque(value):
                pass
            # It reads the rules only to rule bids out, which says nothing of what they are worth.
            case FunctionType() if value is undominated_bids:
                pass
            case FunctionType():
                yield (user := value)
                parts = [*fingerprint.globals_of(value).values(), *fingerprint.closure_of(value)]
            case ModuleType() if user:
                parts = [*fingerprint.attributes_of(value, user).values()]
            case dict():
                parts = [*value.values()]
            case tuple() | list():
                parts = [*value]
            case type():
                parts = [*vars(value).values()]
            case _:
                parts = [type(value), getattr(value, "__wrapped__", None)]
        waiting += [(each, user) for each in parts]
