"""Troika's `expert`, which learned by self-play, and `master`, which searches with its help."""

from simulator import AuctionView, Skill, TroikaGiveView, TroikaView, Weights, strategy
from simulator.catalog.troika import training as learned
from simulator.learning.policy import as_expert
from simulator.search.master import WORLDS, Worlds, as_master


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


@strategy("troika", bid=expert_bid, trumps=expert_trumps, give=expert_give)
@as_master
def master(view: TroikaView, weights: Weights, worlds: Worlds = WORLDS) -> int:
    """Guess at the unseen cards, play the expert's best few cards out, and take the best.

    It favours the deals that explain the others' bids and play, and makes its other decisions as
    `expert` does. More `worlds` make it stronger and slower.
    """
    raise NotImplementedError("master needs the whole hand's moves, so it cannot be called.")
