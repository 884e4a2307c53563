from dataclasses import dataclass

from reference.tricks import DECK, legal_cards, suit, winning_card


@dataclass
class Rules:
    players: int = 3
    hand_size: int | None = None
    treason_cards: str = "Q"
    penalty: str | int = "all"
    treason_trick_counts: bool = False
    trumps: str = "turned"
    turned_treason: str = "keep"
    ties: str = "void"
    hands_to_win: int = 2
    rubbers: int = 3
    max_hands: int = 200

    def is_treason(self, card):
        return any(name in (card, card[0]) for name in self.treason_cards.split("+"))

    def after_treason(self, tricks):
        if self.penalty == "all":
            kept = 0
        elif self.penalty == "half":
            kept = tricks // 2
        else:
            kept = max(tricks - self.penalty, 0)
        return kept + 1 if self.treason_trick_counts else kept


class Hand:
    def __init__(self, rules, cards, turned, dealer):
        self.rules = rules
        self.held = [list(each) for each in cards]
        self.face_up = [card for card in DECK if not any(card in each for each in cards)]
        self.trumps = suit(turned) if rules.trumps == "turned" else None
        self.leader = (dealer + 1) % rules.players
        self.table, self.history, self.takers = [], [], []
        self.tricks = [0] * rules.players
        self.voids = [set() for _ in cards]

    @property
    def seat(self):
        return (self.leader + len(self.table)) % self.rules.players

    @property
    def legal(self):
        return legal_cards(self.held[self.seat], self.table)

    @property
    def taker(self):
        if not self.table:
            return self.leader
        place = self.table.index(winning_card(self.table, self.trumps))
        return (self.leader + place) % self.rules.players

    @property
    def unseen(self):
        return [card for seat, held in enumerate(self.held) if seat != self.seat for card in held]

    @property
    def at_risk(self):
        return self.tricks[self.seat] - self.rules.after_treason(self.tricks[self.seat])

    def would_win(self, card):
        return winning_card([*self.table, card], self.trumps) == card

    def play(self, card):
        assert card in self.legal
        if self.table and suit(card) != suit(self.table[0]):
            self.voids[self.seat].add(suit(self.table[0]))
        self.history.append((self.seat, card))
        self.held[self.seat].remove(card)
        self.table.append(card)
        if len(self.table) == self.rules.players:
            taker = self.taker
            if any(self.rules.is_treason(each) for each in self.table):
                self.tricks[taker] = self.rules.after_treason(self.tricks[taker])
            else:
                self.tricks[taker] += 1
            self.takers.append(taker)
            self.leader, self.table = taker, []

    @property
    def winners(self):
        best = most(self.tricks)
        if len(best) == 1 or self.rules.ties == "shared":
            return best
        if self.rules.ties == "last_trick":
            return [seat for seat in self.takers if seat in best][-1:]
        return []


def most(scores):
    return [seat for seat, score in enumerate(scores) if score == max(scores)]


def play_rubber(rules, next_hand):
    """Its winners, and whether the limit on hands stopped it."""
    won = [0] * rules.players
    for _ in range(rules.max_hands):
        for seat in next_hand(won).winners:
            won[seat] += 1
        if max(won) >= rules.hands_to_win:
            return most(won), False
    return most(won), True
