"""The club player's card play, as its docstring describes it."""

from reference.tricks import highest, lowest, prefer, suit, winning_card


def steady(hand):
    return follow(hand) if hand.table else lead(hand)


def lead(hand):
    seat, legal, unseen = hand.seat, hand.legal, hand.unseen
    rivals = [(seat + 1) % 4, (seat + 3) % 4]
    trumps_against = any(map(hand.is_trump, unseen)) and any(
        hand.trumps not in hand.voids[rival] for rival in rivals
    )
    if "5H" in legal and hand.is_master("5H") and (hand.trumps == "H" or not trumps_against):
        return "5H"
    masters = [card for card in legal if hand.is_master(card) and card not in ("5H", "3S")]
    kept = [hand.trumps, "3S" in unseen and "S", "5H" in legal and "H"]
    for wanted in (
        lambda card: hand.is_trump(card) and seat % 2 == hand.declarer % 2 and trumps_against,
        lambda card: suit(card) == "H" and "5H" in unseen,
        lambda card: suit(card) not in kept,
    ):
        if any(map(wanted, masters)):
            return highest(filter(wanted, masters))
    return lowest(
        prefer(
            legal,
            lambda card: card != "5H",
            lambda card: card != "3S",
            lambda card: suit(card) != "H" or "5H" not in legal + unseen,
            lambda card: not hand.is_trump(card),
        )
    )


def follow(hand):
    legal, position, led = hand.legal, len(hand.table), suit(hand.table[0])
    shown_out = hand.voids[(hand.seat + 1) % 4]
    next_may_hold = {suit(card) for card in hand.unseen} - shown_out

    def is_sure(card):
        if position == 3:
            return True
        if led in next_may_hold:
            return hand.is_master(card) or suit(card) != led
        return hand.trumps not in next_may_hold or (hand.is_trump(card) and hand.is_master(card))

    winning, partner_leads = winning_card(hand.table, hand.trumps), hand.taker % 2 == hand.seat % 2
    ours = partner_leads and is_sure(winning)
    if "5H" in legal and (ours or (hand.would_win("5H") and is_sure("5H"))):
        return "5H"
    theirs = not partner_leads and (position >= 2 or hand.is_master(winning))
    if "3S" in legal and theirs and not hand.would_win("3S"):
        return "3S"
    winners = [card for card in legal if hand.would_win(card) and card != "5H"]
    if winners and not ours and ("5H" in hand.table or "3S" not in hand.table):
        if "5H" in hand.table and position < 3:
            return highest(winners)
        if any(map(is_sure, winners)):
            return lowest(filter(is_sure, winners))
        return lowest(winners) if position == 1 else highest(winners)
    return lowest(
        prefer(
            legal,
            lambda card: card != "5H",
            lambda card: not hand.would_win(card),
            lambda card: card != "3S",
            lambda card: not hand.is_trump(card),
            lambda card: not hand.is_master(card),
        )
    )
