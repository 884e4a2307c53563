"""How Troika's hands are sorted, so that a tactic's effect can be measured for each sort."""

from simulator.cards import FIVE_OF_HEARTS, HEARTS, THREE_OF_SPADES, count
from simulator.catalog.troika import counting
from simulator.catalog.troika.counting import PLACES, hand_count
from simulator.games.troika.hand import largest_swing
from simulator.games.troika.options import TroikaOptions
from simulator.games.troika.state import SEATS, TRICKS, TroikaState, ours_and_theirs
from simulator.studies.core.outcomes import PARTS
from simulator.studies.effects.buckets import Axis, Described, HandBuckets, cards_axis, other_figure

_COUNTS = "≤6", "7-8", "9-10", "11-12", "13+"
_COUNT = "with a count of {}"
_PRIZES = "with neither 5H nor 3S", "with 5H", "with 3S", "with both 5H and 3S"
_PLACES = *(f"as {place} to bid" for place in PLACES[:3]), "as dealer"

AXES = (
    Axis("count", "Count of the hand", _COUNTS, [*map(_COUNT.format, _COUNTS)], numbers_in=_COUNT),
    cards_axis("hearts", "hearts", range(5), TRICKS),
    Axis("prizes", "5H and 3S dealt", ("neither", "5H", "3S", "both"), _PRIZES, is_ordered=False),
)
SEAT_AXIS = Axis("seat", "Place in the bidding", PLACES, _PLACES, is_ordered=False)


def buckets(options: TroikaOptions) -> HandBuckets:
    bound = 2 * largest_swing(options.in_force("hand"))
    net = other_figure("net_points", "net points a hand", "net points a hand", bound)
    return HandBuckets(AXES, SEAT_AXIS, net, net, describe, (), counting.GLOSSARY)


def describe(state: TroikaState, seat: int) -> Described:
    (ours, theirs), dealt = ours_and_theirs(state.gains, seat), state.dealt[seat]
    prizes = int(dealt & FIVE_OF_HEARTS != 0) + 2 * (dealt & THREE_OF_SPADES != 0)
    bucket = hand_count(dealt) >> 1, min(count(dealt & HEARTS), 4), prizes
    share = PARTS if ours > theirs else PARTS // 2 if ours == theirs else 0
    return bucket, (seat - state.dealer - 1) % SEATS, share, ours - theirs
