"""Finds the Troika plays and bids that a club player would laugh at, from the rules alone.

A play is judged only by what its player could know, so bad luck is never a blunder.
"""

import math
from collections import Counter

from reference.tricks import suit, winning_card
from reference.troika import Hand, level


def count_blunders(rules, log):
    """How often each blunder was made, by its name and its place in the trick or the bidding."""
    found, scores, target = Counter(), [0, 0], rules.target
    for line in log:
        if line["hand"] == 0:
            scores, target = [0, 0], rules.target
        if is_overbid(rules, line["bids"], scores[line["dealer"] % 2], target):
            found["bid more than it needed", 3] += 1
        hand = Hand(rules, line["cards"], line["dealer"], line["bids"], line["trumps"])
        for card in line["plays"]:
            found.update((name, len(hand.table)) for name in blunders(hand, card))
            hand.play(card)
        scores = line["scores"]
        if hand.contract and hand.trumps is None and hand.made:
            target = rules.target_after_no_trump or target
    return found


def is_overbid(rules, bids, score, target):
    """Whether a lower bid of the same strain would serve the dealer as well, whatever is taken."""
    bid = bids[3]
    if bid == "pass":
        return False
    no_trump = bid.endswith("NT")
    multiplier = rules.no_trump_multiplier if no_trump else 1
    target = (no_trump and rules.target_after_no_trump) or target

    def score_after(contract, taken):
        if taken < level(contract):
            return score - multiplier * level(contract)
        after = score + multiplier * (taken if rules.overtricks else level(contract))
        return math.inf if after >= target else after

    five, three = rules.five_value, rules.three_value
    most = max(8 + five + three, 7 + five, 7 + three, 7)
    return any(
        all(score_after(lower, taken) >= score_after(bid, taken) for taken in range(most + 1))
        for lower in rules.legal_bids(bids[:3])
        if lower != "pass" and lower.endswith("NT") == no_trump and level(lower) < level(bid)
    )


def value(hand, card):
    return {"5H": hand.rules.five_value, "3S": hand.rules.three_value}.get(card, 0)


def threats(hand, card, places):
    """The cards with which the player this many places to the left might beat the trick."""
    if len(hand.table) + places > 3:
        return set()
    voids = hand.voids[(hand.seat + places) % 4]
    return {
        other
        for other in hand.unseen
        if suit(other) not in voids
        and winning_card([*hand.table, card, other], hand.trumps) == other
    }


def fate(hand, card):
    """1 if the trick is surely ours after this card, -1 if surely theirs, and otherwise 0."""
    if hand.would_win(card) or hand.taker % 2 == hand.seat % 2:
        return 0 if threats(hand, card, 1) or threats(hand, card, 3) else 1
    return 0 if threats(hand, card, 2) else -1


def blunders(hand, card):
    """The names of what is wrong with playing this card."""
    others = [other for other in hand.legal if other != card]
    if not others:
        return
    plain = [other for other in others if value(hand, other) == 0]
    if not hand.table:
        if plain and value(hand, card) > 0 and fate(hand, card) != 1:
            yield "led a prize that could be beaten"
        if plain and value(hand, card) < 0:
            yield "led a penalty"
        return

    worth, own = 1 + sum(value(hand, each) for each in hand.table), value(hand, card)
    fates = {each: fate(hand, each) for each in hand.legal}

    def net(each):
        """A prize is counted as lost unless the trick is surely ours."""
        return (fates[each] or -(value(hand, each) > 0)) * (worth + value(hand, each))

    better = [other for other in others if net(other) > net(card)]
    no_worse = [other for other in others if net(other) >= net(card)]
    if fates[card] == -1:
        if worth > 1 and any(fates[other] == 1 for other in better):
            yield "left a prize to the opponents when it could win"
        if own > 0 and any(value(hand, other) <= 0 for other in no_worse):
            yield "threw a prize to the opponents"
        if own >= 0 and any(fates[other] == -1 and value(hand, other) < 0 for other in others):
            yield "kept a penalty from the opponents' trick"
    if fates[card] == 1:
        if own < 0 and any(value(hand, other) >= 0 for other in better):
            yield "put a penalty in its own side's trick"
        if own <= 0 and any(fates[other] == 1 and value(hand, other) > 0 for other in others):
            yield "kept a prize from its own side's trick"
    if not hand.would_win(card):
        return
    if hand.taker % 2 != hand.seat % 2:
        ducks = [other for other in others if not hand.would_win(other)]
        if worth < 0 and any(-worth - value(hand, other) > worth + own for other in ducks):
            yield "took a penalty when it could duck"
    elif own <= 0 and any(
        not hand.would_win(other) and threats(hand, other, 1) == threats(hand, card, 1)
        for other in plain
    ):
        yield "overtook partner for nothing"
