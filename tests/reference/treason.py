from dataclasses import dataclass

from reference.tricks import DECK, Play, suit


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


class Hand(Play):
    def __init__(self, rules, cards, turned, dealer):
        trumps = suit(turned) if rules.trumps == "turned" else None
        super().__init__(cards, trumps, leader=(dealer + 1) % rules.players)
        self.rules = rules
        self.face_up = [card for card in DECK if not any(card in each for each in cards)]
        self.tricks = [0] * rules.players

    @property
    def at_risk(self):
        return self.tricks[self.seat] - self.rules.after_treason(self.tricks[self.seat])

    def score_trick(self, taker):
        if any(self.rules.is_treason(card) for card in self.table):
            self.tricks[taker] = self.rules.after_treason(self.tricks[taker])
        else:
            self.tricks[taker] += 1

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
