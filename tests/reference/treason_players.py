"""The built-in players, as their docstrings describe them."""

from reference.tricks import highest, in_shortest_suit, lowest, outranks, prefer, suit


def split(cards, test):
    return [card for card in cards if test(card)], [card for card in cards if not test(card)]


def whist(hand, legal):
    is_treason = hand.rules.is_treason
    if not hand.table:
        plain = [card for card in legal if not is_treason(card)]
        return highest(plain) if plain else lowest(legal)
    beaters, losers = split(legal, hand.would_win)
    winners = [card for card in beaters if not is_treason(card)]
    if winners and not any(map(is_treason, hand.table)):
        return lowest(winners) if is_last(hand) or is_void(hand) else highest(winners)
    if any(map(is_treason, losers)):
        return highest(filter(is_treason, losers))
    return lowest(prefer(losers, lambda card: suit(card) != hand.trumps) or legal)


def hearts(hand, legal):
    _, losers = split(legal, hand.would_win)
    if losers:
        return highest(prefer(losers, hand.rules.is_treason))
    cards = prefer(legal, lambda card: not hand.rules.is_treason(card))
    return highest(cards) if is_last(hand) else lowest(cards)


def steady(hand, legal, protect=3):
    is_queen, unseen = hand.rules.is_treason, hand.unseen
    out = [card for card in unseen if is_queen(card)]
    wary = out and hand.at_risk > 0

    is_master, is_trump = hand.is_master, hand.is_trump

    def wants_trick_with(card):
        if is_queen(card):
            return False
        if not wary or is_last(hand):
            return True
        led = suit(hand.table[0]) if hand.table else suit(card)
        trumping = is_trump(card) and suit(card) != led
        under = any(outranks(card, queen) or (trumping and suit(queen) == led) for queen in out)
        return hand.at_risk < protect and not under

    if not hand.table:
        held = hand.held[hand.seat]
        if (
            hand.at_risk <= 0
            and sum(map(is_trump, held)) >= len(held) / 2
            and any(map(is_queen, legal))
        ):
            return lowest(prefer(legal, is_queen, lambda card: not is_trump(card)))
        own = [card for card in hand.held[hand.seat] if is_queen(card)]
        shown = {each for seat, void in enumerate(hand.voids) if seat != hand.seat for each in void}
        cash = [
            card
            for card in legal
            if is_master(card)
            and wants_trick_with(card)
            and not (is_trump(card) and (out or own))
            and not (suit(card) in shown and not is_trump(card) and any(map(is_trump, unseen)))
        ]
        low = prefer(
            legal,
            lambda card: not is_queen(card),
            lambda card: not is_trump(card),
            lambda card: suit(card) not in map(suit, own),
            lambda card: any(outranks(queen, card) for queen in out),
        )
        return highest(cash) if cash else lowest(low)

    beaters, losers = split(legal, hand.would_win)
    queens, others = split(losers, is_queen)
    poisoned = any(map(is_queen, hand.table))
    short = not is_void(hand) and len(legal) <= 4
    if queens and (poisoned or hand.tricks[hand.taker] >= 2 or short or not others):
        return highest(queens)
    winners = [card for card in beaters if wants_trick_with(card)]
    if winners and not poisoned:
        if is_last(hand) or is_void(hand):
            return lowest(winners)
        masters = [card for card in winners if is_master(card)]
        return lowest(masters) if masters else highest(winners)
    if others:
        spare = prefer(others, lambda card: not is_trump(card))
        return highest(spare) if poisoned and wary else lowest(spare)
    return lowest(prefer(legal, lambda card: is_queen(card) == poisoned))


def kirby(hand, legal, risk=1):
    return [
        card
        for card in legal
        if hand.rules.is_treason(card)
        and (not hand.would_win(card) or hand.tricks[hand.seat] <= risk)
    ]


def retter(hand, legal):
    if any(map(hand.rules.is_treason, hand.table)):
        return []
    trumps = [card for card in legal if suit(card) == hand.trumps]
    named = [card for card in legal if card[0] in "AK" or (trumps and card == highest(trumps))]
    return [card for card in named if not hand.rules.is_treason(card)]


def with_tactic(tactic, base, until=6, mode="force", **parameters):
    def choose(hand, legal):
        if len(hand.takers) < until:
            named, rest = split(legal, lambda card: card in tactic(hand, legal, **parameters))
            legal = (named if mode == "force" else rest) or legal
        return base(hand, legal)

    return choose


def is_last(hand):
    return len(hand.table) == hand.rules.players - 1


def is_void(hand):
    return all(suit(card) != suit(hand.table[0]) for card in hand.held[hand.seat])


def steady_gives(hand, seat, legal):
    spare = prefer(legal, lambda x: not hand.rules.is_treason(x), lambda x: not hand.is_trump(x))
    trump_queens = [x for x in legal if hand.rules.is_treason(x) and hand.is_trump(x)]
    return lowest(trump_queens or in_shortest_suit(spare, legal))


def whist_gives(hand, seat, legal):
    queens = [card for card in legal if hand.rules.is_treason(card)]
    return lowest(queens or prefer(legal, lambda card: not hand.is_trump(card)))


def hearts_gives(hand, seat, legal):
    return highest(prefer(legal, hand.is_trump))
