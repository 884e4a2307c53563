"""Names seats and moves as one player at the table would."""

from collections.abc import Sequence

from simulator import cards
from simulator.engine.decision import GIVE, PLAY, Decision
from simulator.games.board import Board, Move
from simulator.search.knowledge import PASS, role_of
from simulator.spelling import PASS_NAME
from simulator.studies.core.profile import advice_profile

_BETWEEN = {3: (), 4: ("across",), 5: ("second left", "second right")}


def places(seats: int, team_size: int) -> tuple[str, ...]:
    """Name the seats clockwise from the player's own."""
    if seats == 2:
        return "you", "opponent"
    return "you", "left", *(("partner",) if team_size > 1 else _BETWEEN[seats]), "right"


def seat_names(board: Board, own: int) -> list[str]:
    """Name each seat, in the order of their numbers."""
    seats = board.position.options.pack.seats
    names = places(seats, board.position.game.team_size)
    return [names[(seat - own) % seats] for seat in range(seats)]


def person(place: str) -> str:
    if place in ("you", "partner", "opponent"):
        return place if place == "you" else f"your {place}"
    return "the player across" if place == "across" else f"the player {_on_your(place)}"


def _on_your(place: str) -> str:
    return " on your ".join(place.split()) if " " in place else f"on your {place}"


def option_name(decision: Decision | Move, option: int) -> str:
    (name,) = decision.kind.names(option)
    is_suit = decision.kind.name == "trumps"
    return cards.SUIT_NAMES[cards.SUIT_LETTERS.index(name)] if is_suit else name


def verb(decision: Decision | Move) -> str:
    if decision.kind is GIVE:
        return "pass" if role_of(decision) == PASS else "discard"
    return "name" if decision.kind.name == "trumps" else decision.kind.name


def question(decision: Decision) -> str:
    return "which suit to name" if decision.kind.name == "trumps" else f"what to {verb(decision)}"


def action(decision: Decision | Move, option: int) -> str:
    """Write a move as an order, such as "play QS", "bid 7" or "pass"."""
    name = option_name(decision, option)
    return name if name == PASS_NAME else f"{verb(decision)} {name}"


def trumps(board: Board) -> str:
    state = board.state
    suit = cards.SUIT_NAMES[cards.SUITS.index(state.trumps)] if state.trumps else "none"
    return suit + ", and low cards win" * bool(state.low)


def contract(board: Board, own: int) -> dict[str, str]:
    """Write the calls so far, or once the play has begun the last bid among them."""
    names, calls = seat_names(board, own), [x for x in board.moves if x.kind.name == "bid"]
    if calls and board.decision and board.decision.kind is PLAY:
        last = [x for x in calls if x.name != PASS_NAME][-1]
        return {"Contract": f"{last.name}, by {names[last.seat]}"}
    return {"Calls": ", ".join(f"{names[x.seat]} {x.name}" for x in calls)} if calls else {}


def scores(board: Board, own: int, within_hand: bool = False) -> dict[str, str]:
    """Write the score, or what has been taken in this hand."""
    profile, options = advice_profile(board.position.game), board.position.options
    label, numbers = (profile.taken if within_hand else profile.standing)(options, board.state)
    return {label: by_side(board, own, numbers)}


def by_side(board: Board, own: int, numbers: Sequence[int]) -> str:
    """Write a number for each side, with the player's own first."""
    sides = board.position.options.sides
    names = ("we", "they") if board.position.game.team_size > 1 else places(sides, 1)
    return ", ".join(f"{name} {numbers[(own + n) % sides]}" for n, name in enumerate(names))
