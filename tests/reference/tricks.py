RANKS, SUITS = "23456789TJQKA", "CDHS"
DECK = [rank + suit for rank in RANKS for suit in SUITS]


def rank(card):
    return RANKS.index(card[0])


def suit(card):
    return card[1]


def highest(cards):
    return max(cards, key=DECK.index)


def lowest(cards):
    return min(cards, key=DECK.index)


def legal_cards(hand, table):
    following = [card for card in hand if table and suit(card) == suit(table[0])]
    return following or list(hand)


def winning_card(table, trumps):
    trumped = [card for card in table if suit(card) == trumps]
    return highest(trumped or [card for card in table if suit(card) == suit(table[0])])
