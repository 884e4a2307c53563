"""The player that taught itself."""

from simulator import AuctionView, Skill, TroikaView, Weights, strategy
from simulator.learning.features import troika as learned


def expert_bid(view: AuctionView, weights: Weights, skill: Skill = 1.0) -> int:
    return learned.bid(view, weights, skill)


def expert_trumps(view: AuctionView, weights: Weights, skill: Skill = 1.0) -> int:
    return learned.name_trumps(view, weights, skill)


@strategy("troika", bid=expert_bid, trumps=expert_trumps)
def expert(view: TroikaView, weights: Weights, skill: Skill = 1.0) -> int:
    """Bid, name trumps and play as it has learned by playing itself under these rules.

    It plays to win the match, and so minds the score. With less `skill` it misjudges, close choices
    first, until at 0 it acts almost at random.
    """
    return learned.play(view, weights, skill)
