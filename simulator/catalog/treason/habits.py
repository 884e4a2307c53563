"""The habits that tell one Treason player from another."""

from simulator.cards import below
from simulator.games.treason.view import TreasonView
from simulator.studies.train.habits import Habit, Watched, split


def drops_queen(view: TreasonView, card: int) -> Watched:
    safe = view.treason & ~view.beaters
    return split(view.legal, safe), view.taker_tricks, int(card & safe != 0)


def drops_queen_when(view: TreasonView, card: int) -> Watched:
    chance, _, drops = drops_queen(view, card)
    return chance, view.trick + 1, drops


def takes_trick(view: TreasonView, card: int) -> Watched:
    risky = view.unseen & view.treason != 0 and view.table & view.treason == 0 and not view.last
    chance = risky and split(view.legal & ~view.treason, view.beaters)
    return chance, view.tricks[0], int(card & view.beaters != 0)


def trumps_in(view: TreasonView, card: int) -> Watched:
    free = not view.leading and view.legal & view.led == 0 and view.table & view.treason == 0
    return free and split(view.legal, view.trumps), view.trick + 1, int(card & view.trumps != 0)


def leads(view: TreasonView, card: int) -> Watched:
    kind = 0 if card & below(view.unseen) else 1
    kind = 3 if card & view.treason else 2 if card & view.trumps else kind
    return view.leading and view.tricks_left > 1, view.trick + 1, kind


HABITS = (
    Habit(
        "queens_by_trick",
        "When does it drop a queen?",
        drops_queen_when,
        "When it can put a queen under another's card",
        "drops a queen",
        ("keeps it", "drops it"),
        "Trick",
        range(1, 17),
        "in trick {}",
        (False, False),
    ),
    Habit(
        "queens_by_taker",
        "On whom does it drop a queen?",
        drops_queen,
        "With a queen that would not take the trick",
        "drops a queen",
        ("keeps it", "drops it"),
        "Tricks held by the player who is winning",
        range(7),
        "on a player with {} tricks",
    ),
    Habit(
        "taking",
        "When does it duck?",
        takes_trick,
        "When it can win or duck, with a queen out and others still to play",
        "goes for the trick",
        ("ducks", "goes for it"),
        "Tricks that it holds",
        range(7),
        "with {} tricks",
    ),
    Habit(
        "trumping",
        "When does it trump?",
        trumps_in,
        "When it cannot follow suit, and no queen is on the table",
        "plays a trump",
        ("discards", "trumps"),
        "Trick",
        range(1, 17),
        "in trick {}",
        (False, False),
    ),
    Habit(
        "leads",
        "What does it lead?",
        leads,
        "On lead",
        "most often leads",
        ("a beatable card", "a top card", "a trump", "a queen"),
        "Trick",
        range(1, 17),
        "in trick {}",
        (False, False),
    ),
)
