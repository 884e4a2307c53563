"""Tells the course of a hand of Troika, for a replay."""

from simulator import auction, cards
from simulator.engine import trace
from simulator.engine.seats import at_seat
from simulator.studies.replay.narration import (
    Narration,
    Replayed,
    auction_tables,
    deal_table,
    text_table,
    trick_rows,
    trumps_named,
)

COUNTERS = cards.FIVE_OF_HEARTS | cards.THREE_OF_SPADES


def narrate(hand: Replayed) -> Narration:
    end, names, unit = hand.board.state, hand.names, hand.board.position.unit
    number, tables = end.hand_number, [deal_table(hand, ""), *auction_tables(hand)]
    outcome = f"Hand {number} is passed out."
    if end.contract:
        rows, contract = trick_rows(hand), auction.names(end.contract)[0]
        for trick, (row, after) in enumerate(zip(rows, hand.states[1:], strict=True)):
            row["with"] = " ".join(cards.names(trace.cards_of(end, trick) & COUNTERS))
            row["points_0_and_2"], row["points_1_and_3"] = after.points
        title = f"Seat {end.declarer} plays {contract}; {trumps_named(end.trumps)}"
        tables.append(text_table(f"play_{number}", title, rows))
        outcome = (
            f"Hand {number}: seat {end.declarer} ({names[end.declarer]}) bids {contract}, takes "
            f"{end.points[end.declarer & 1]} and {'makes it' if end.made else 'fails'}."
        )
    outcome += f" Seats 0 and 2 have {end.scores[0]}; seats 1 and 3 have {end.scores[1]}."
    winners = [team for team in range(2) if at_seat(end.contest_winners, team)]
    if len(winners) == 1:
        (team,) = winners
        outcome += f" Seats {team} and {team + 2} ({names[team]}) win the {unit}."
    elif winners:
        outcome += f" The {unit} is a tie."
    return Narration(tables, outcome)
