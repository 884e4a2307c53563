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


def outranks(card, other):
    return suit(card) == suit(other) and rank(card) > rank(other)


def prefer(cards, *tests):
    for test in tests:
        cards = [card for card in cards if test(card)] or cards
    return cards


class Play:
    def __init__(self, cards, trumps, leader):
        self.held = [list(each) for each in cards]
        self.players, self.trumps, self.leader = len(cards), trumps, leader
        self.table, self.history, self.takers = [], [], []
        self.voids = [set() for _ in cards]

    @property
    def seat(self):
        return (self.leader + len(self.table)) % self.players

    @property
    def legal(self):
        return legal_cards(self.held[self.seat], self.table)

    @property
    def taker(self):
        if not self.table:
            return self.leader
        place = self.table.index(winning_card(self.table, self.trumps))
        return (self.leader + place) % self.players

    @property
    def unseen(self):
        return [card for seat, held in enumerate(self.held) if seat != self.seat for card in held]

    def would_win(self, card):
        return winning_card([*self.table, card], self.trumps) == card

    def is_master(self, card):
        return not any(outranks(other, card) for other in self.unseen)

    def is_trump(self, card):
        return suit(card) == self.trumps

    def play(self, card):
        assert card in self.legal
        if self.table and suit(card) != suit(self.table[0]):
            self.voids[self.seat].add(suit(self.table[0]))
        self.history.append((self.seat, card))
        self.held[self.seat].remove(card)
        self.table.append(card)
        if len(self.table) == self.players:
            taker = self.taker
            self.score_trick(taker)
            self.takers.append(taker)
            self.leader, self.table = taker, []
