from dataclasses import dataclass

from reference.tricks import DECK, Play

PACK = [rank + suit for rank in "89TJQKA" for suit in "CDHS"] + ["7C", "7D", "5H", "3S"]


@dataclass
class Rules:
    min_bid: int = 6
    dealer: str = "may_equal"
    all_pass: str = "dealer_bids"
    no_trump: str = "outranks"
    no_trump_multiplier: int = 1
    five_value: int = 5
    three_value: int = -3
    overtricks: bool = True
    defenders_score: bool = True
    defender_cap: int | None = None
    target: int = 52
    target_after_no_trump: int | None = None
    bid_to_win: bool = False
    losing_score: int | None = None
    misdeal: bool = False
    max_hands: int = 200
    must_trump: bool = False
    pass_cards: int = 0
    kitty: bool = False
    low_no_trump: str = "off"
    low_counters: str = "natural"
    kaiser_bid: bool = False
    # Each is the naive form of a rule in `own_rules`.
    legal_rule: object = None
    trick_rule: object = None
    hand_rule: object = None

    @property
    def pack(self):
        return [*PACK, "7H", "7S"] if self.kitty else PACK

    def rank(self, bid):
        if bid.endswith("LN"):
            return level(bid) + (0.75 if self.low_no_trump == "above" else 0.25)
        return level(bid) + (0.5 if bid.endswith("NT") and self.no_trump == "outranks" else 0)

    def legal_bids(self, so_far):
        kinds = [""] if self.no_trump == "off" else ["", "NT"]
        kinds += [] if self.low_no_trump == "off" else ["LN"]
        bids = [f"{points}{kind}" for points in range(self.min_bid, 13) for kind in kinds]
        high = max([self.rank(bid) for bid in so_far if bid != "pass"], default=0)
        if len(so_far) < 3:
            return ["pass", *(bid for bid in bids if self.rank(bid) > high)]
        if self.dealer == "must_beat":
            bids = [bid for bid in bids if self.rank(bid) > high]
        else:
            bids = [bid for bid in bids if self.rank(bid) >= high]
        if self.dealer == "must_bid" or (high == 0 and self.all_pass == "dealer_bids"):
            return bids
        return ["pass", *bids]


def level(bid):
    return int(bid.rstrip("LNT"))


def is_misdeal(cards):
    return any(not any(card[0] in "AKQJ53" for card in hand) for hand in cards)


class Hand(Play):
    def __init__(self, rules, cards, dealer, bids, trumps, choose=None):
        """`choose` gets this hand too, as its first argument."""
        super().__init__(cards, lambda *asked: choose(self, *asked))
        self.rules, self.contract, self.declarer, self.manner = rules, None, None, None
        self.kitty = [card for card in rules.pack if not any(card in each for each in cards)]
        self.pass_round(rules.pass_cards, dealer, 2)
        self.bid_on, self.discards = [list(each) for each in self.held], []
        for turn, bid in enumerate(bids):
            legal = rules.legal_bids(bids[:turn])
            assert bid in legal
            self.call((dealer + 1 + turn) % 4, legal)
            if bid != "pass":
                equals = self.contract and rules.rank(bid) == rules.rank(self.contract)
                self.manner = "forced" if "pass" not in legal else "equalled" if equals else "free"
                self.contract, self.declarer = bid, (dealer + 1 + turn) % 4
        assert (trumps is None) == (self.contract is None or not self.contract.isdigit())
        if self.kitty and self.contract:
            self.discards = self.take_and_discard(self.declarer, self.kitty, kept=["5H", "3S"])
        self.start(trumps, leader=self.declarer)
        self.points, self.played_from = [0, 0], [list(each) for each in self.held]

    def call(self, seat, legal):
        """A test can look in here, just before each player speaks."""

    @property
    def face_down(self):
        return [] if self.seat == self.declarer else self.discards

    def score_trick(self, taker):
        self.points[taker % 2] += 1
        if "5H" in self.table:
            self.points[taker % 2] += self.rules.five_value
        if "3S" in self.table:
            self.points[taker % 2] += self.rules.three_value

    @property
    def is_low(self):
        return (self.contract or "").endswith("LN")

    def strength(self, card):
        if not self.is_low:
            return DECK.index(card)
        if card in ("5H", "3S") and self.rules.low_counters == "weakest":
            return DECK.index(card) - 200
        return -DECK.index(card)

    @property
    def is_kaiser(self):
        return self.rules.kaiser_bid and self.contract == "12NT"

    @property
    def made(self):
        if self.is_kaiser:
            defended = self.taken((self.declarer + 1) % 4) + self.taken((self.declarer + 3) % 4)
            has_five = "5H" in self.taken(self.declarer)
            return self.takers.count(self.declarer) == 7 and has_five and "3S" in defended
        return self.points[self.declarer % 2] >= level(self.contract)


class Match:
    def __init__(self, rules):
        self.rules, self.target, self.cap = rules, rules.target, rules.defender_cap
        self.scores, self.hands = [0, 0], 0
        self.winners, self.stopped = None, False

    def score(self, hand):
        """What the hand adds to the declarers' score and to the defenders'."""
        assert self.winners is None
        gains = None if hand.contract is None else self._add(hand)
        self.hands, self.was_kaiser = self.hands + 1, hand.is_kaiser
        if self.winners is None and self.hands == self.rules.max_hands:
            self.winners, self.stopped = self.leaders, True
        return gains

    @property
    def leaders(self):
        return [team for team in (0, 1) if self.scores[team] == max(self.scores)]

    def _add(self, hand):
        rules, us, them = self.rules, hand.declarer % 2, 1 - hand.declarer % 2
        if not hand.made:
            ours = -level(hand.contract)
        elif rules.overtricks:
            ours = hand.points[us]
        else:
            ours = level(hand.contract)
        if hand.trumps is None:
            ours *= rules.no_trump_multiplier
        theirs = hand.points[them] if rules.defenders_score else 0
        if self.cap is not None and self.scores[them] >= self.cap:
            theirs = min(theirs, 0)
        if rules.hand_rule:
            ours, theirs = rules.hand_rule(hand, ours, theirs, self.scores[us])
        self.scores[us] += ours
        self.scores[them] += theirs

        if hand.trumps is None and hand.made and rules.target_after_no_trump is not None:
            if self.cap is not None:
                self.cap += rules.target_after_no_trump - self.target
            self.target = rules.target_after_no_trump
        may_win = ([us] if hand.made else []) if rules.bid_to_win else [us, them]
        out = [team for team in may_win if self.scores[team] >= self.target]
        sunk = []
        if rules.losing_score is not None:
            sunk = [team for team in (us, them) if self.scores[team] <= rules.losing_score]
        if hand.is_kaiser:
            self.winners = [us if hand.made else them]
        elif out:
            self.winners = out[:1]
        elif sunk:
            self.winners = [1 - sunk[0]]
        return ours, theirs
