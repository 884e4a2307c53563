"""The story of a hand of Treason."""

from typing import Any

from simulator import cards
from simulator.engine import trace
from simulator.engine.seats import at_seat
from simulator.games.treason.state import OPEN, STOPPED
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
from simulator.studies.wording import counted, listed


def narrate(job: Job, moments: Moments, names: list[str]) -> Story:
    options: Any = job.options
    lanes, seats = [lane(each) for each in moments], range(len(names))
    end, treason = lanes[-1], options.in_force(job.unit).treason_cards

    def each(packed: int) -> str:
        return " ".join(str(at_seat(packed, seat)) for seat in seats)

    def who(flags: int, verb: str, what: str) -> str:
        found = [f"seat {seat} ({names[seat]})" for seat in seats if at_seat(flags, seat)]
        return f"{listed(found or ['nobody'])} {'share' if len(found) > 1 else verb} {what}"

    rows = trick_rows(moments, len(names))
    for trick, (row, before, after) in enumerate(zip(rows, lanes, lanes[1:], strict=False)):
        taken, taker = cards.names(trace.cards_of(end, trick) & treason), row["taker"]
        held, kept = at_seat(before.tricks, taker), at_seat(after.tricks, taker)
        row["tricks_held"] = each(after.tricks)
        row["treason"] = f"{listed(taken)}: from {held} to {kept}" if taken else ""

    face_up = " ".join(cards.names(end.face_up ^ end.turned))
    note = f"; {cards.names(end.turned)[0]} is turned; {trumps_named(end.trumps)}"
    deal = deal_table(end, names, note + (f"; also face up: {face_up}" if face_up else ""))
    title = "The play (cards in the order played; tricks held by seat)"
    play = Table(f"play_{end.hand_number}", title, text_columns(rows), rows, headline=True)

    best = max(at_seat(end.tricks, seat) for seat in seats)
    outcome = f"Hand {end.hand_number}: {who(end.winners, 'wins', 'it')}"
    outcome += f", {'with' if end.winners else 'being tied on'} {counted(best, 'trick')}."
    if job.unit != "hand":
        outcome += f" Hands won: {each(end.hands_won)}."
        if end.rubber_state == STOPPED:
            outcome += " max_hands stops the rubber."
        if job.unit == "match" and end.rubber_state != OPEN:
            outcome += f" Rubbers won: {each(end.rubbers_won)}."
        if end.contest_winners:
            outcome += f" So {who(end.contest_winners, 'wins', f'the {job.unit}')}."
    return Story([deal, play], outcome)
