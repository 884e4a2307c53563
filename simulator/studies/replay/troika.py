"""The story of a hand of Troika."""

from simulator import auction, cards
from simulator.engine import trace
from simulator.engine.seats import at_seat
from simulator.games.troika.state import SEATS
from simulator.reports import Table
from simulator.running.job import Job
from simulator.studies.replay.moments import (
    Moments,
    Story,
    deal_table,
    lane,
    text_columns,
    trick_rows,
    trumps_named,
)

COUNTERS = cards.FIVE_OF_HEARTS | cards.THREE_OF_SPADES


def narrate(job: Job, moments: Moments, names: list[str]) -> Story:
    lanes = [lane(each) for each in moments]
    end, number = lanes[-1], lanes[-1].hand_number
    in_turn = [(end.dealer + 1 + place) % SEATS for place in range(SEATS)]
    spoken = [{f"seat_{seat}": auction.NAMES[at_seat(end.bids, seat) - 1] for seat in in_turn}]
    tables = [
        deal_table(end, names, ""),
        Table(f"auction_{number}", "The auction", text_columns(spoken), spoken, headline=True),
    ]
    outcome = f"Hand {number} is passed out."
    if end.contract:
        rows, contract = trick_rows(moments, SEATS), auction.names(end.contract)[0]
        for trick, (row, after) in enumerate(zip(rows, lanes[1:], strict=True)):
            row["with"] = " ".join(cards.names(trace.cards_of(end, trick) & COUNTERS))
            row["points_0_and_2"], row["points_1_and_3"] = after.points
        title = f"Seat {end.declarer} plays {contract}; {trumps_named(end.trumps)}"
        tables.append(Table(f"play_{number}", title, text_columns(rows), rows, headline=True))
        outcome = (
            f"Hand {number}: seat {end.declarer} ({names[end.declarer]}) bids {contract}, takes "
            f"{end.points[end.declarer & 1]} and {'makes it' if end.made else 'fails'}."
        )
    outcome += f" Seats 0 and 2 have {end.scores[0]}; seats 1 and 3 have {end.scores[1]}."
    winners = [team for team in range(2) if at_seat(end.contest_winners, team)]
    if len(winners) == 1:
        (team,) = winners
        outcome += f" Seats {team} and {team + 2} ({names[team]}) win the {job.unit}."
    elif winners:
        outcome += f" The {job.unit} is a tie."
    return Story(tables, outcome)
