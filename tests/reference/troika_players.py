"""The club player's card play, as its docstring describes it."""

from reference.tricks import prefer, suit


def steady(hand):
    values = {"5H": hand.rules.five_value, "3S": hand.rules.three_value}
    prizes = [card for card, value in values.items() if value > 0]
    penalties = [card for card, value in values.items() if value < 0]
    return follow(hand, values, prizes, penalties) if hand.table else lead(hand, prizes, penalties)


def lead(hand, prizes, penalties):
    seat, legal, unseen = hand.seat, hand.legal, hand.unseen
    rivals = [(seat + 1) % 4, (seat + 3) % 4]
    trumps_against = any(map(hand.is_trump, unseen)) and any(
        hand.trumps not in hand.voids[rival] for rival in rivals
    )

    def suits(these, among):
        return [suit(card) for card in these if card in among]

    masters = [card for card in legal if hand.is_master(card)]
    unbeatable = [card for card in masters if hand.is_trump(card) or not trumps_against]
    if any(card in prizes for card in unbeatable):
        return hand.strongest(card for card in unbeatable if card in prizes)
    masters = [card for card in masters if card not in prizes + penalties]
    kept = [hand.trumps, *suits(penalties, unseen), *suits(prizes, legal)]
    for wanted in (
        lambda card: hand.is_trump(card) and seat % 2 == hand.declarer % 2 and trumps_against,
        lambda card: suit(card) in suits(prizes, unseen),
        lambda card: suit(card) not in kept,
    ):
        if any(map(wanted, masters)):
            return hand.strongest(filter(wanted, masters))
    return hand.weakest(
        prefer(
            legal,
            lambda card: card not in prizes,
            lambda card: card not in penalties,
            lambda card: suit(card) not in suits(prizes, legal + unseen),
            lambda card: not hand.is_trump(card),
        )
    )


def follow(hand, values, prizes, penalties):
    legal, position, led = hand.legal, len(hand.table), suit(hand.table[0])
    shown_out = hand.voids[(hand.seat + 1) % 4]
    next_may_hold = {suit(card) for card in hand.unseen} - shown_out

    def is_sure(card):
        if position == 3:
            return True
        if led in next_may_hold:
            return hand.is_master(card) or suit(card) != led
        return hand.trumps not in next_may_hold or (hand.is_trump(card) and hand.is_master(card))

    def shuts_out(card):
        return any(
            hand.would_win(other) and hand.winning_card([*hand.table, card, other]) == card
            for other in hand.unseen
            if suit(other) in next_may_hold
        )

    winning, partner_leads = hand.winning_card(hand.table), hand.taker % 2 == hand.seat % 2
    ours = partner_leads and is_sure(winning)
    worth = 1 + sum(values.get(card, 0) for card in hand.table)
    holds_prize = any(card in prizes for card in hand.table)
    rich = holds_prize and all(worth > -values[card] / 2 for card in penalties)
    if not ours and -worth > max([0, *(values[card] for card in prizes)]) / 2:
        legal = prefer(legal, lambda card: not hand.would_win(card))

    gifts = [card for card in legal if ours or (hand.would_win(card) and is_sure(card))]
    if any(card in prizes for card in gifts):
        return hand.weakest(card for card in gifts if card in prizes)

    winners = [card for card in legal if hand.would_win(card) and card not in prizes]
    if ours or worth < 0:
        winners = []
    if partner_leads:
        winners = list(filter(shuts_out, winners))
    winners = [card for card in winners if card not in penalties] or (winners if rich else [])

    partner_is_out = led in hand.voids[(hand.seat + 2) % 4]
    theirs = not partner_leads and (position >= 2 or hand.is_master(winning) or partner_is_out)
    drops = [card for card in legal if card in penalties and not hand.would_win(card)]
    if drops and theirs and not (rich and winners):
        return hand.weakest(drops)
    if winners:
        if holds_prize and position < 3:
            return hand.strongest(winners)
        if any(map(is_sure, winners)):
            return hand.weakest(filter(is_sure, winners))
        return hand.weakest(winners) if position == 1 else hand.strongest(winners)
    return hand.weakest(
        prefer(
            legal,
            lambda card: card not in prizes,
            lambda card: card not in penalties,
            lambda card: not hand.would_win(card),
            lambda card: not hand.is_trump(card),
            lambda card: not hand.is_master(card),
        )
    )
