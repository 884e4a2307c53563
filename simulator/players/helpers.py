"""Defines `best_card` and `built_in`, which users call from their own strategies."""

from collections.abc import Callable
from typing import Any, Protocol

from simulator.cards import DECK, count, highest, lowest
from simulator.compiler.bits import is_compiled
from simulator.engine.state import MOST_TRICKS
from simulator.errors import BadInput, unknown
from simulator.games.registry import find_game
from simulator.players.declare import Function
from simulator.players.player import player


class _View(Protocol):
    @property
    def legal(self) -> int: ...
    @property
    def cards_held(self) -> int: ...


def best_card(view: _View, score: Callable[..., float], *extras: Any) -> int:
    """Return the legal card with the highest `score(view, card, *extras)`, or the lowest of equals.

    Unlike a loop over the cards, this has a fixed length, and so is vectorised.
    """
    # No more cards are legal than are held, which is the same number in every lane.
    most = view.cards_held if is_compiled() else count(view.legal)
    best, last = lowest(view.legal), highest(view.legal)
    top, rest = score(view, best, *extras), view.legal ^ best
    for tried in range(1, MOST_TRICKS + 1):
        if tried < most:
            # Scoring the last card again is cheaper than a branch. The mask spares overflow checks.
            card = lowest(rest | last) & DECK
            rest &= rest - 1
            value = score(view, card, *extras)
            best, top = (card, value) if value > top else (best, top)
    return best


def built_in(game: str, name: str, decision: str = "play") -> Function:
    """Return a built-in strategy's function for one decision, to call from your own.

    Get it at the top of your file, as in `steady = built_in("treason", "steady")`.
    """
    chains = player(name, find_game(game)[0]).chains
    if decision not in chains:
        raise unknown("decision", decision, chains)
    if ":" in name:
        raise unknown("plain name", name, [name.partition(":")[0]])
    if chains[decision][0].needs_history:
        raise BadInput(
            f"{name} needs the whole hand's moves, so it cannot be called with a view. "
            f"Write a tactic instead, and play it with base={name}."
        )
    return chains[decision][0].function
