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
    must_trump: bool = False
    pass_cards: int = 0
    dealer_swaps: bool = False
    leftover: str | None = None
    tricks_to_win: int | None = None
    # Each is the naive form of a rule in `own_rules`.
    legal_rule: object = None
    trick_rule: object = None
    hand_rule: object = None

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
    def __init__(self, rules, cards, turned, dealer, choose=None):
        """`choose` gets this hand too, as its first argument."""
        super().__init__(cards, lambda *asked: choose(self, *asked))
        self.rules, self.tricks = rules, [0] * rules.players
        self.start(suit(turned) if rules.trumps == "turned" else None, (dealer + 1) % rules.players)
        rest = [card for card in DECK if card != turned and not any(card in x for x in cards)]
        is_hidden = rules.leftover == "face_down" if rules.leftover else rules.players == 2
        self.face_up, self.face_down = ([], rest) if is_hidden else (rest, [])
        self.face_up += self.take_and_discard(dealer, [turned]) if rules.dealer_swaps else [turned]
        self.pass_round(rules.pass_cards, dealer, 1)

    @property
    def scores(self):
        return self.rules.hand_rule(self) if self.rules.hand_rule else self.tricks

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
        best = most(self.scores)
        if len(best) == 1 or self.rules.ties == "shared":
            return best
        if self.rules.ties == "last_trick":
            return [seat for seat in self.takers if seat in best][-1:]
        return []


def most(scores):
    return [seat for seat, score in enumerate(scores) if score == max(scores)]


def play_rubber(rules, next_hand):
    """Its winners, and whether the limit on hands stopped it."""
    won, tricks = [0] * rules.players, [0] * rules.players
    for _ in range(rules.max_hands):
        hand = next_hand(won, tricks)
        for seat in hand.winners:
            won[seat] += 1
        if rules.tricks_to_win:
            tricks = [before + score for before, score in zip(tricks, hand.scores, strict=True)]
            if max(tricks) >= rules.tricks_to_win and len(most(tricks)) == 1:
                return most(tricks), False
        elif max(won) >= rules.hands_to_win:
            return most(won), False
    return most(tricks if rules.tricks_to_win else won), True
