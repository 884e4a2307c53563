"""What Treason keeps about a hand, beyond the trick play."""

from simulator.compiler.lanes import NUMBER, SET, Column, Row
from simulator.engine.seats import MOST_SEATS
from simulator.engine.state import State

OPEN, WON, STOPPED = range(3)


class TreasonState(State):
    face_up = Column(holds=SET)  # The cards out of play that all can see.
    tricks = Column()  # By seat.
    hand_scores = Row(MOST_SEATS, holds=NUMBER)  # Kept only for a hand rule or `tricks_to_win`.
    best = Column()  # By seat: 1 for each with the top score for the hand.
    winners = Column()  # By seat: 1 for each who won the hand. It may be nobody.

    rubber = Column(holds=NUMBER)  # Its number in the match.
    rubber_hands = Column(holds=NUMBER)  # How many of its hands are finished.
    rubber_state = Column()  # OPEN, WON, or STOPPED by the limit on hands.
    hands_won = Column()  # By seat, in this rubber.
    rubber_tricks = Row(MOST_SEATS, holds=NUMBER)  # Added up only under `tricks_to_win`.
    rubbers_won = Column()  # By seat.
