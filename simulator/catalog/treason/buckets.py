"""How Treason's hands are sorted, so that a tactic's effect can be measured for each sort."""

from simulator.cards import ACES, KINGS, QUEENS, count
from simulator.compiler.bits import count_bits
from simulator.engine import trace
from simulator.engine.seats import MOST_SEATS, at_seat, pack
from simulator.engine.state import MOST_TRICKS
from simulator.games.treason.options import Rules, TreasonOptions
from simulator.games.treason.scoring import sharers
from simulator.games.treason.state import TreasonState
from simulator.games.treason.trick import most_tricks
from simulator.studies.core.figure import WIN_SHARE
from simulator.studies.core.outcomes import PARTS
from simulator.studies.effects.buckets import Axis, Described, HandBuckets, cards_axis, other_figure

# This holds a winner's share, by the number of sharers less one. A division would not vectorise.
SHARES = pack(PARTS // number for number in range(1, MOST_SEATS + 1))
GLOSSARY = {"Tricks lost": "The tricks that a player took in a hand, less those held at the end."}

Band = tuple[int, int]  # The lowest and the highest number of cards that an axis tells apart.


def queens_in_words(rules: Rules) -> str:
    return "queens" if rules.treason_cards == QUEENS else "treason cards"


def buckets(options: TreasonOptions) -> HandBuckets:
    rules = options.in_force("hand")
    size, players, queens = rules.hand_size, rules.players, queens_in_words(rules)
    axes, bands = [], []
    for key, cards, in_pack, below_usual, values in (
        ("trumps", "trumps", 12 * rules.has_trumps, 2, 6),
        ("aces_and_kings", "aces and kings", 8, 2, 5),
        ("queens", queens, count(rules.treason_cards), 1, 4),
    ):
        first, most = max(round(in_pack * size / 51) - below_usual, 0), min(in_pack, size)
        numbers = range(first, most + 1)[:values]
        bands.append((first, numbers[-1]))
        axes.append(cards_axis(key, cards, numbers, most))
    labels = ["first lead", *(f"seat {n}" for n in range(1, players - 1)), "dealer"]
    phrases = ["on first lead", *(f"in {label}" for label in labels[1:-1]), "as dealer"]
    seats = Axis("seat", "Seat", labels, phrases, is_ordered=False)
    bound = 2 * most_tricks(rules) if rules.has_trick_rule else size
    lost = other_figure("tricks_lost", f"tricks lost to {queens}", "tricks", bound)
    arguments = tuple(bands), players, size, rules.treason_cards
    return HandBuckets(tuple(axes), seats, WIN_SHARE, lost, describe, arguments, GLOSSARY)


def describe(
    state: TreasonState, seat: int, bands: tuple[Band, ...], players: int, size: int, queens: int
) -> Described:
    sharing, taken, dealt = sharers(state, players), 0, state.dealt[seat]
    for trick in range(MOST_TRICKS):
        taken += (trick < size) & (trace.taker_of(state, trick) == seat)
    bucket = (
        _place_in(bands[0], dealt & state.trumps),
        _place_in(bands[1], dealt & (ACES | KINGS)),
        _place_in(bands[2], dealt & queens),
    )
    place = seat - state.opener + (players if seat < state.opener else 0)
    share = at_seat(SHARES, count_bits(sharing) - 1) * at_seat(sharing, seat)
    return bucket, place, share, taken - at_seat(state.tricks, seat)


def _place_in(band: Band, cards: int) -> int:
    return min(max(count(cards), band[0]), band[1]) - band[0]
