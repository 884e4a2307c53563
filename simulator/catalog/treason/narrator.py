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
    tables_before_play,
    text_table,
    trick_rows,
    trumps_named,
    who,
)


def narrate(hand: Replayed) -> Narration:
    end, states, unit = hand.board.state, hand.states, hand.board.position.unit
    rules, seats = hand.board.position.options.in_force(unit), range(len(hand.names))

    def each(packed: int) -> str:
        return " ".join(str(at_seat(packed, seat)) for seat in seats)

    rows = trick_rows(hand)
    for trick, (row, before, after) in enumerate(zip(rows, states, states[1:], strict=False)):
        taken, taker = cards.names(trace.cards_of(end, trick) & rules.treason_cards), row["taker"]
        held, kept = at_seat(before.tricks, taker), at_seat(after.tricks, taker)
        row["tricks_held"] = each(after.tricks)
        row["treason"] = f"{listed(taken)}: from {held} to {kept}" if taken else ""

    note = f"; {cards.names(end.turned)[0]} is turned"
    note += ", and the dealer takes it" if rules.dealer_swaps else ""
    note += f"; {trumps_named(end.trumps)}"
    if leftover := " ".join(cards.names(cards.DECK & ~sum(end.dealt) & ~end.turned)):
        note += f"; {'also face up' if rules.leftover_face_up else 'face down'}: {leftover}"
    deal = deal_table(hand, note)
    title = "The play (cards in the order played; tricks held by seat)"
    play = text_table(f"play_{end.hand_number}", title, rows)

    best = counted(max(at_seat(end.tricks, seat) for seat in seats), "trick")
    if rules.has_hand_rule:
        best = f"a score of {max(end.hand_scores[seat] for seat in seats)}"
    outcome = f"Hand {end.hand_number}: {who(hand, end.winners, 'wins', 'it')}"
    outcome += f", {'with' if end.winners else 'being tied on'} {best}."
    if rules.has_hand_rule:
        outcome += f" Scores by seat: {' '.join(str(end.hand_scores[seat]) for seat in seats)}."
    if unit != "hand":
        totals = " ".join(str(end.rubber_tricks[seat]) for seat in seats)
        won = f"Hands won: {each(end.hands_won)}"
        outcome += f" Totals: {totals}." if rules.tricks_to_win else f" {won}."
        if end.rubber_state == STOPPED:
            outcome += " max_hands stops the rubber."
        if unit == "match" and end.rubber_state != OPEN:
            outcome += f" Rubbers won: {each(end.rubbers_won)}."
        if end.contest_winners:
            outcome += f" So {who(hand, end.contest_winners, 'wins', f'the {unit}')}."
    return Narration([deal, *tables_before_play(hand), play], outcome)
