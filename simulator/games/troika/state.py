"""What Troika keeps about a hand, beyond the trick play. A seat's team is `seat & 1`."""

from simulator.cards import FIVE_OF_HEARTS, KITTY_PACK, THREE_OF_SPADES
from simulator.compiler.lanes import NUMBER, SET, Column, Row
from simulator.engine.seats import of_seat
from simulator.engine.state import State

SEATS, TRICKS, KITTY_SIZE = 4, 8, 2
PARTNER = 2  # Places to the left.
COUNTERS = FIVE_OF_HEARTS | THREE_OF_SPADES
FREE, EQUALLED, FORCED = range(3)


class TroikaState(State):
    bids = Column()  # By seat: 1 more than the bid's bit number, or 0 if they have yet to speak.
    contract = Column(holds=SET)  # The highest bid so far, or 0.
    declarer = Column(holds=NUMBER)  # Who made it.
    manner = Column()  # FREE, EQUALLED or FORCED.

    points = Row(2, holds=NUMBER)  # By team, taken in this hand.
    gains = Row(2)  # By team, what the hand added to the score.
    made = Column()

    scores = Row(2, holds=NUMBER)
    rise = Column(holds=NUMBER)  # How far the target and the defenders' cap have risen.
    stopped = Column()  # Whether the limit on hands has ended the match.


def ours_and_theirs(by_team: memoryview, seat: int) -> tuple[int, int]:
    even, odd = by_team[0], by_team[1]
    return (odd, even) if seat & 1 else (even, odd)


def kitty_of(state: TroikaState) -> int:
    """Where there is a kitty, it is the cards that were dealt to nobody."""
    return KITTY_PACK & ~(state.dealt[0] | state.dealt[1] | state.dealt[2] | state.dealt[3])


def held_in_auction(state: TroikaState, seat: int) -> int:
    """Give a seat's cards after any passing, and before any exchange with the kitty."""
    kept = of_seat(state.dealt, seat) & ~of_seat(state.passed, seat)
    return kept | of_seat(state.passed, seat ^ PARTNER)
