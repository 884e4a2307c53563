"""For each game: the kinds of hand, all known before play, and what is counted for each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from simulator.cards import ACES, FIVE_OF_HEARTS, HEARTS, KINGS, QUEENS, THREE_OF_SPADES, count
from simulator.compiler.bits import count_bits
from simulator.engine import trace
from simulator.engine.queue import is_partner, strategy_at
from simulator.engine.seats import MOST_SEATS, at_seat, pack
from simulator.engine.state import MOST_TRICKS, State
from simulator.games.options import Options
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.scoring import sharers
from simulator.games.treason.state import TreasonState
from simulator.games.treason.trick import most_tricks
from simulator.games.troika.options import TroikaOptions
from simulator.games.troika.state import SEATS, TRICKS, TroikaState, ours_and_theirs
from simulator.games.troika.trick import largest_swing
from simulator.running.tally import SKIP, Tally
from simulator.studies.counting import PLACES, hand_count
from simulator.studies.effects.measures import APPLIED, COST, SHARE, WIN_SHARE, Measure
from simulator.studies.matchup.outcomes import PARTS

# By the number of sharers, less one. A division would stop the tally from being vectorised.
SHARES = pack(PARTS // number for number in range(1, MOST_SEATS + 1))

Band = tuple[int, int]  # The lowest number told apart, and how many are.
Bands = tuple[Band, Band, Band]


class Axis(NamedTuple):
    key: str
    heading: str
    labels: Sequence[str]
    phrases: Sequence[str]  # Each finishes "It pays ...".


class Sorting(NamedTuple):
    axes: tuple[Axis, Axis, Axis]
    seats: Axis
    main: Measure  # By which kinds of hand are judged.
    other: Measure  # Than win share.
    locate: Callable[..., int]
    arguments: tuple[object, ...]

    @property
    def live_axes(self) -> list[Axis]:
        return [axis for axis in self.axes if len(axis.labels) > 1]

    def tallies(self, mark: int, partner: int) -> tuple[Tally, ...]:
        """For the strategy under study, whose tactic has this `mark`, and its `partner`."""
        shapes = tuple(len(axis.labels) for axis in self.axes), (len(self.seats.labels),)
        seats = range(shapes[1][0])
        return tuple(
            Tally(
                name,
                shape,
                self.locate,
                [(s, by_seat, mark, partner, *self.arguments) for s in seats],
                3,
            )
            for name, shape, by_seat in zip(("kinds", "seats"), shapes, (False, True), strict=True)
        )


def sorting_for(options: Options) -> Sorting:
    if isinstance(options, TreasonOptions):
        return _treason(options)
    assert isinstance(options, TroikaOptions)
    return _troika(options)


def _counted(key: str, cards: str, band: Band, most: int) -> Axis:
    first, last = band[0], band[0] + band[1] - 1
    ends = {first: ("≤{}", "{} or fewer")} if first else {}
    ends |= {last: ("{}+", "{} or more")} if last < most else {}
    forms = {n: ends.get(n, ("{}", "{}")) for n in range(first, last + 1)}
    labels = [short.format(n) for n, (short, _) in forms.items()]
    phrases = [f"with {long.format(n)} {cards}" for n, (_, long) in forms.items()]
    phrases = [f"with 1 of the {cards}" if x == f"with 1 {cards}" else x for x in phrases]
    return Axis(key, f"{cards.capitalize()} dealt", labels, phrases)


def _treason(options: TreasonOptions) -> Sorting:
    rules = options.in_force("hand")
    size, players = rules.hand_size, rules.players
    queens = "queens" if rules.treason_cards == QUEENS else "treason cards"
    kinds = (
        ("trumps", "trumps", 12 * rules.has_trumps, 2, 6),
        ("aces_and_kings", "aces and kings", 8, 2, 5),
        ("queens", queens, count(rules.treason_cards), 1, 4),
    )
    axes, bands = [], []
    for key, cards, in_pack, below_usual, values in kinds:
        first, most = max(round(in_pack * size / 51) - below_usual, 0), min(in_pack, size)
        bands.append((first, min(values, most - first + 1)))
        axes.append(_counted(key, cards, bands[-1], most))
    labels = ["first lead", *(f"seat {n}" for n in range(1, players - 1)), "dealer"]
    phrases = ["on first lead", *(f"in {label}" for label in labels[1:-1]), "as dealer"]
    lost = Measure(
        "tricks_lost",
        f"Tricks lost to {queens}",
        "tricks",
        COST,
        bound=2 * most_tricks(rules) if rules.has_trick_rule else size,
    )
    arguments = tuple(bands), players, size, rules.treason_cards
    seats = Axis("seat", "Seat", labels, phrases)
    return Sorting((axes[0], axes[1], axes[2]), seats, WIN_SHARE, lost, treason_effect, arguments)


def _troika(options: TroikaOptions) -> Sorting:
    counts = "≤6", "7-8", "9-10", "11-12", "13+"
    prizes = "neither", "5H", "3S", "both"
    axes = (
        Axis("count", "Count of the hand", counts, [f"with a count of {x}" for x in counts]),
        _counted("hearts", "hearts", (0, 5), TRICKS),
        Axis(
            "prizes",
            "5H and 3S dealt",
            prizes,
            ["with neither 5H nor 3S", "with 5H", "with 3S", "with both 5H and 3S"],
        ),
    )
    seats = Axis(
        "seat",
        "Place in the bidding",
        PLACES,
        [f"as {x} to bid" for x in PLACES[:3]] + ["as dealer"],
    )
    bound = 2 * largest_swing(options.in_force("hand"))
    net = Measure("net_points", "Net points a hand", "net points a hand", COST, bound=bound)
    return Sorting(axes, seats, net, net, troika_effect, ())


def in_band(number: int, band: Band) -> int:
    return min(max(number - band[0], 0), band[1] - 1)


def _cell(state: State, seat: int, mark: int, cell: int) -> int:
    state.amounts[APPLIED - 1] = at_seat(state.narrowed, seat) & mark != 0
    return SKIP if strategy_at(state, seat) else cell


def treason_effect(
    state: TreasonState,
    seat: int,
    by_seat: bool,
    mark: int,
    _partner: int,
    bands: Bands,
    players: int,
    size: int,
    queens: int,
) -> int:
    sharing, taken, dealt = sharers(state, players), 0, state.dealt[seat]
    for trick in range(MOST_TRICKS):
        taken += (trick < size) & (trace.taker_of(state, trick) == seat)
    state.amounts[SHARE - 1] = at_seat(SHARES, count_bits(sharing) - 1) * at_seat(sharing, seat)
    state.amounts[COST - 1] = taken - at_seat(state.tricks, seat)
    kind = in_band(count(dealt & state.trumps), bands[0])
    kind = kind * bands[1][1] + in_band(count(dealt & (ACES | KINGS)), bands[1])
    kind = kind * bands[2][1] + in_band(count(dealt & queens), bands[2])
    place = seat - state.opener + (players if seat < state.opener else 0)
    return _cell(state, seat, mark, place if by_seat else kind)


def troika_effect(state: TroikaState, seat: int, by_seat: bool, mark: int, partner: int) -> int:
    (ours, theirs), dealt = ours_and_theirs(state.gains, seat), state.dealt[seat]
    state.amounts[SHARE - 1] = PARTS if ours > theirs else PARTS // 2 if ours == theirs else 0
    state.amounts[COST - 1] = ours - theirs
    prizes = int(dealt & FIVE_OF_HEARTS != 0) + 2 * (dealt & THREE_OF_SPADES != 0)
    kind = ((hand_count(dealt) >> 1) * 5 + min(count(dealt & HEARTS), 4)) * 4 + prizes
    cell = (seat - state.dealer - 1) % SEATS if by_seat else kind
    return _cell(state, seat, mark, cell if is_partner(state, seat, partner) else SKIP)
