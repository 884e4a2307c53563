"""Tells the course of a hand of Troika, for a replay."""

from simulator import auction, cards
from simulator.engine import trace
from simulator.engine.seats import at_seat
from simulator.games.troika.state import COUNTERS, kitty_of
from simulator.studies.replay.narration import (
    Narration,
    Replayed,
    deal_table,
    tables_before_play,
    text_table,
    trick_rows,
    trumps_named,
)


def narrate(hand: Replayed) -> Narration:
    end, names, unit = hand.board.state, hand.names, hand.board.position.unit
    rules = hand.board.position.options.in_force(unit)
    kitty = f"; the kitty is {' '.join(cards.names(kitty_of(end)))}" if rules.kitty else ""
    number, tables = end.hand_number, [deal_table(hand, kitty), *tables_before_play(hand)]
    outcome = f"Hand {number} is passed out."
    if end.contract:
        rows, contract = trick_rows(hand), auction.names(end.contract)[0]
        for trick, (row, after) in enumerate(zip(rows, hand.states[1:], strict=True)):
            row["with"] = " ".join(cards.names(trace.cards_of(end, trick) & COUNTERS))
            row["points_0_and_2"], row["points_1_and_3"] = after.points
        title = f"Seat {end.declarer} plays {contract}; {trumps_named(end.trumps)}"
        title += ", and low cards win" if end.low else ""
        tables.append(text_table(f"play_{number}", title, rows))
        outcome = (
            f"Hand {number}: seat {end.declarer} ({names[end.declarer]}) bids {contract}, takes "
            f"{end.points[end.declarer & 1]} and {'makes it' if end.made else 'fails'}."
        )
        if rules.kaiser_bid and end.contract == auction.KAISER_BID:
            outcome += f" That is the Kaiser bid, which settles the {unit}."
    outcome += f" Seats 0 and 2 have {end.scores[0]}; seats 1 and 3 have {end.scores[1]}."
    winners = [team for team in range(2) if at_seat(end.contest_winners, team)]
    if len(winners) == 1:
        (team,) = winners
        outcome += f" Seats {team} and {team + 2} ({names[team]}) win the {unit}."
    elif winners:
        outcome += f" The {unit} is a tie."
    return Narration(tables, outcome)
