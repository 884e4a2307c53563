"""What is kept about a hand in progress, in any game."""

from simulator.compiler.lanes import NUMBER, SET, Column, Lane, Row
from simulator.engine.seats import MOST_SEATS

MOST_TRICKS = 17


class State(Lane):
    # The decision that is being made.
    seat = Column(holds=NUMBER)  # This seat is to decide.
    hand = Column(holds=SET)  # The cards that they have left.
    options = Column(holds=SET)  # One bit for each thing that they may choose.
    choice = Column()

    # The trick.
    table = Column(holds=SET)
    led = Column(holds=SET)  # All the cards of the suit that was led.
    beating = Column(holds=SET)  # The cards that would beat the table.
    taker = Column(holds=NUMBER)  # Who is winning it, and so leads next.

    # The hand.
    key = Column()  # The players' random numbers are drawn from this.
    lineup = Column()  # By seat: which strategy sits there.
    acting = Column()  # The line-up, or 0 while this hand has nothing to ask of anyone.
    dealt = Row(MOST_SEATS, holds=SET)
    held = Row(MOST_SEATS, holds=SET)  # What each seat takes into the play.
    trumps = Column(holds=SET)
    low = Column(holds=SET)  # The cards among which the lower wins. See `order`.
    played = Column(holds=SET)  # In finished tricks.
    voids = Column()  # By seat: one bit for each suit that they have shown that they lack.
    narrowed = Column()  # By seat: a bit for each tactic, by height, that has cut their options.
    turned = Column(holds=SET)
    dealer = Column(holds=NUMBER)
    opener = Column()  # Who led to the first trick.
    trace = Row(MOST_TRICKS)  # See `trace`.

    # The cards that changed hands. These stay 0 under rules by which none do.
    passed = Row(MOST_SEATS, holds=SET)  # By the seat that passed them.
    gave = Row(MOST_SEATS, holds=SET)  # Passed or discarded.
    got = Row(MOST_SEATS, holds=SET)  # Received or taken up.
    discards = Column(holds=SET)  # Given up to nobody, and so out of play.

    # The contest that the hand belongs to: a single hand, a rubber or a match.
    index = Column()
    seating = Column()
    hand_number = Column(holds=NUMBER)
    live = Column()  # 0 once there are no contests left for this lane. It then idles.
    contest_winners = Column()  # By seat: 1 for those who share the contest. 0 until it is over.


class Flagged(Lane):
    """A step says in this scratch space for which lanes it has stopped the program."""

    is_set = Column()
