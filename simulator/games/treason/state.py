"""What Treason keeps about a hand, beyond the trick play."""

from simulator.compiler.lanes import NUMBER, SET, Column
from simulator.engine.state import State

OPEN, WON, STOPPED = range(3)


class TreasonState(State):
    face_up = Column(holds=SET)
    tricks = Column()  # By seat.
    winners = Column()  # By seat: 1 for each who won the hand. It may be nobody.

    rubber = Column(holds=NUMBER)  # Its number in the match.
    rubber_hands = Column(holds=NUMBER)  # How many of its hands are finished.
    rubber_state = Column()  # OPEN, WON, or STOPPED by the limit on hands.
    hands_won = Column()  # By seat, in this rubber.
    rubbers_won = Column()  # By seat.
