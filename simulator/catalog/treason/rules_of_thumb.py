"""Rules of thumb that a club player might take from an expert. Each is a tactic.

They are only candidates. A study measures whether the expert follows each, and what it is worth.
"""

from typing import NamedTuple

from simulator.cards import ACES, KINGS, above, below, highest, in_shortest_suit, suits_of
from simulator.games.treason.view import TreasonView
from simulator.players.declare import Function, tactic


class RuleOfThumb(NamedTuple):
    cards: Function  # It names the cards that follow the rule, or none where it does not apply.
    label: str
    text: str


def _side_cards(view: TreasonView) -> int:
    return view.legal & ~view.treason & ~view.trumps


def _is_discarding(view: TreasonView) -> bool:
    return not view.leading and view.legal & view.led == 0


@tactic("treason")
def lead_a_guarded_queen(view: TreasonView) -> int:
    applies = view.leading and view.tricks[0] <= 1 and view.unseen & view.treason & view.trumps == 0
    return view.treason & suits_of(view.hand & (ACES | KINGS)) if applies else 0


@tactic("treason")
def flush_out_a_queen(view: TreasonView) -> int:
    applies = view.leading and view.tricks[0] == 0
    return suits_of(view.unseen & view.treason) & ~view.treason if applies else 0


@tactic("treason")
def lead_under_a_queen(view: TreasonView) -> int:
    applies = view.leading and view.tricks[0] >= 2
    return highest(_side_cards(view) & below(view.unseen & view.treason)) if applies else 0


@tactic("treason")
def win_high_when_last(view: TreasonView) -> int:
    applies = view.last and view.table & view.treason == 0
    return highest(view.beaters & view.led & ~view.treason) if applies else 0


@tactic("treason")
def shorten_a_suit(view: TreasonView) -> int:
    applies = _is_discarding(view) and view.table & view.treason != 0
    return in_shortest_suit(_side_cards(view), view.hand) if applies else 0


@tactic("treason")
def discard_over_a_queen(view: TreasonView) -> int:
    applies = _is_discarding(view) and view.tricks_left <= 6
    return above(view.unseen & view.treason) if applies else 0


RULES_OF_THUMB = (
    RuleOfThumb(
        lead_a_guarded_queen,
        "Lead a queen that has its ace or king",
        "With at most one trick, lead a queen if you hold its ace or king, unless a rival may "
        "have the queen of trumps",
    ),
    RuleOfThumb(
        flush_out_a_queen,
        "With no tricks, lead a rival's queen's suit",
        "With no tricks to lose, lead a suit whose queen a rival still holds",
    ),
    RuleOfThumb(
        lead_under_a_queen,
        "With tricks, lead under a rival's queen",
        "With two tricks or more, lead your highest card below a rival's queen, but not a trump",
    ),
    RuleOfThumb(
        win_high_when_last,
        "Playing last, win with a high card",
        "Following suit last to a trick with no queen, win it with your highest card but a queen",
    ),
    RuleOfThumb(
        shorten_a_suit,
        "On a queen's trick, empty a short suit",
        "If you cannot follow to a trick with a queen in it, discard from your shortest side "
        "suit, and keep your own queens",
    ),
    RuleOfThumb(
        discard_over_a_queen,
        "Late on, shed aces and kings that risk a queen",
        "If you cannot follow in the last six tricks, play an ace or king whose queen a rival "
        "still holds",
    ),
)
