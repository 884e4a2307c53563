"""Tells the course of a hand of Treason, for a replay."""

from simulator import cards
from simulator.engine import trace
from simulator.engine.seats import at_seat
from simulator.games.treason.state import OPEN, STOPPED
from simulator.studies.core.wording import counted, listed
from simulator.studies.replay.narration import (
    Narration,
    Replayed,
    deal_table,
    text_table,
    trick_rows,
    trumps_named,
    who,
)


def narrate(hand: Replayed) -> Narration:
    end, states, unit = hand.board.state, hand.states, hand.board.position.unit
    treason, seats = (
        hand.board.position.options.in_force(unit).treason_cards,
        range(len(hand.names)),
    )

    def each(packed: int) -> str:
        return " ".join(str(at_seat(packed, seat)) for seat in seats)

    rows = trick_rows(hand)
    for trick, (row, before, after) in enumerate(zip(rows, states, states[1:], strict=False)):
        taken, taker = cards.names(trace.cards_of(end, trick) & treason), row["taker"]
        held, kept = at_seat(before.tricks, taker), at_seat(after.tricks, taker)
        row["tricks_held"] = each(after.tricks)
        row["treason"] = f"{listed(taken)}: from {held} to {kept}" if taken else ""

    face_up = " ".join(cards.names(end.face_up ^ end.turned))
    note = f"; {cards.names(end.turned)[0]} is turned; {trumps_named(end.trumps)}"
    deal = deal_table(hand, note + (f"; also face up: {face_up}" if face_up else ""))
    title = "The play (cards in the order played; tricks held by seat)"
    play = text_table(f"play_{end.hand_number}", title, rows)

    best = max(at_seat(end.tricks, seat) for seat in seats)
    outcome = f"Hand {end.hand_number}: {who(hand, end.winners, 'wins', 'it')}"
    outcome += f", {'with' if end.winners else 'being tied on'} {counted(best, 'trick')}."
    if unit != "hand":
        outcome += f" Hands won: {each(end.hands_won)}."
        if end.rubber_state == STOPPED:
            outcome += " max_hands stops the rubber."
        if unit == "match" and end.rubber_state != OPEN:
            outcome += f" Rubbers won: {each(end.rubbers_won)}."
        if end.contest_winners:
            outcome += f" So {who(hand, end.contest_winners, 'wins', f'the {unit}')}."
    return Narration([deal, play], outcome)
