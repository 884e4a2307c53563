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


def legal_cards(hand, table, required_trumps=None):
    following = [card for card in hand if table and suit(card) == suit(table[0])]
    trumping = [card for card in hand if table and suit(card) == required_trumps]
    return following or trumping or list(hand)


def in_shortest_suit(cards, hand):
    suits = [each for each in SUITS if each in map(suit, cards)]
    shortest = min(suits, key=lambda each: [*map(suit, hand)].count(each))
    return [card for card in cards if suit(card) == shortest]


def winning_card(table, trumps, strength=DECK.index):
    trumped = [card for card in table if suit(card) == trumps]
    return max(trumped or [card for card in table if suit(card) == suit(table[0])], key=strength)


def outranks(card, other):
    return suit(card) == suit(other) and rank(card) > rank(other)


def prefer(cards, *tests):
    for test in tests:
        cards = [card for card in cards if test(card)] or cards
    return cards


class Exchanges:
    """Cards changing hands. `choose(seat, legal, to_give, passing)` is asked for each."""

    def __init__(self, cards, choose):
        self.held, self.choose = [list(each) for each in cards], choose
        self.gave, self.got = [[] for _ in cards], [[] for _ in cards]
        self.log = []

    def give(self, seat, number, passing, kept=()):
        given = []
        for to_give in range(number, 0, -1):
            legal = [card for card in self.held[seat] if card not in kept]
            card = self.choose(seat, legal, to_give, passing)
            assert card in legal
            self.held[seat].remove(card)
            self.gave[seat].append(card)
            given.append(card)
        return sorted(given, key=DECK.index)

    def take(self, seat, cards):
        self.held[seat] += cards
        self.got[seat] += cards

    def take_and_discard(self, seat, cards, kept=()):
        self.take(seat, cards)
        gave = self.give(seat, len(cards), False, kept)
        self.log.append({"seat": seat, "took": sorted(cards, key=DECK.index), "gave": gave})
        return gave

    def pass_round(self, number, dealer, places):
        players = len(self.held)
        seats = [(dealer + 1 + turn) % players for turn in range(players if number else 0)]
        given = {seat: self.give(seat, number, True) for seat in seats}
        for seat in seats:
            took = given[(seat - places) % players]
            self.take(seat, took)
            self.log.append({"seat": seat, "took": took, "gave": given[seat]})


def as_logged(line):
    """A way to `choose` that gives up the cards in a line of the log."""
    given = iter([card for each in line.get("exchanges", []) for card in each["gave"]])
    return lambda *_: next(given)


class Play(Exchanges):
    face_down = ()

    def start(self, trumps, leader):
        cards = self.held
        self.players, self.trumps, self.leader = len(cards), trumps, leader
        self.table, self.history, self.takers = [], [], []
        self.voids = [set() for _ in cards]

    @property
    def seat(self):
        return (self.leader + len(self.table)) % self.players

    @property
    def legal(self):
        required = self.trumps if self.rules.must_trump else None
        legal = legal_cards(self.held[self.seat], self.table, required)
        rule = self.rules.legal_rule
        return prefer(legal, lambda card: rule(self, card)) if rule else legal

    def strength(self, card):
        return DECK.index(card)

    def strongest(self, cards):
        return max(cards, key=self.strength)

    def weakest(self, cards):
        return min(cards, key=self.strength)

    def winning_card(self, table):
        return winning_card(table, self.trumps, self.strength)

    def taken(self, seat):
        """The cards in the tricks that a seat has taken."""
        plays = [card for _, card in self.history]
        firsts = [self.players * n for n, taker in enumerate(self.takers) if taker == seat]
        return [card for first in firsts for card in plays[first : first + self.players]]

    @property
    def taker(self):
        if not self.table:
            return self.leader
        place = self.table.index(self.winning_card(self.table))
        return (self.leader + place) % self.players

    @property
    def unseen(self):
        others = [card for seat, held in enumerate(self.held) if seat != self.seat for card in held]
        return [*others, *self.face_down]

    def would_win(self, card):
        return self.winning_card([*self.table, card]) == card

    def is_master(self, card):
        return self.strongest([card, *(x for x in self.unseen if suit(x) == suit(card))]) == card

    def is_trump(self, card):
        return suit(card) == self.trumps

    def play(self, card):
        assert card in self.legal
        if self.table and suit(card) != suit(self.table[0]):
            self.voids[self.seat].add(suit(self.table[0]))
            if self.rules.must_trump and self.trumps and not self.is_trump(card):
                self.voids[self.seat].add(self.trumps)
        self.history.append((self.seat, card))
        self.held[self.seat].remove(card)
        self.table.append(card)
        if len(self.table) == self.players:
            taker = self.taker
            (self.rules.trick_rule or type(self).score_trick)(self, taker)
            self.takers.append(taker)
            self.leader, self.table = taker, []
