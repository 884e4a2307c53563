"""The player that taught itself."""

from simulator import AuctionView, Skill, TroikaGiveView, TroikaView, Weights, strategy
from simulator.catalog.troika import training as learned
from simulator.learning.policy import as_expert


@as_expert
def expert_bid(view: AuctionView, weights: Weights, skill: Skill = 1.0) -> int:
    return learned.bid(view, weights, skill)


@as_expert
def expert_trumps(view: AuctionView, weights: Weights, skill: Skill = 1.0) -> int:
    return learned.name_trumps(view, weights, skill)


@as_expert
def expert_give(view: TroikaGiveView, weights: Weights, skill: Skill = 1.0) -> int:
    return learned.give(view, weights, skill)


@strategy("troika", bid=expert_bid, trumps=expert_trumps, give=expert_give)
@as_expert
def expert(view: TroikaView, weights: Weights, skill: Skill = 1.0) -> int:
    """Bid, name trumps and play as it has learned by playing itself under these rules.

    It plays to win the match, and so minds the score. With less `skill` it misjudges, close choices
    first, until at 0 it acts almost at random.
    """
    return learned.play(view, weights, skill)
