"""Treason's `expert`, which learned by self-play, and `master`, which searches with its help."""

from simulator import Skill, TreasonGiveView, TreasonView, Weights, strategy
from simulator.catalog.treason import training as learned
from simulator.learning.policy import as_expert
from simulator.search.master import WORLDS, Worlds, as_master


@as_expert
def expert_give(view: TreasonGiveView, weights: Weights, skill: Skill = 1.0) -> int:
    return learned.give(view, weights, skill)


@strategy("treason", give=expert_give)
@as_expert
def expert(view: TreasonView, weights: Weights, skill: Skill = 1.0) -> int:
    """Play the card that it rates highest, having learned by playing itself under these rules.

    It plays for its win share of the hand, and for the rubber once that is not level. With less
    `skill` it misjudges, close choices first, until at 0 it plays almost at random.
    """
    return learned.play(view, weights, skill)


@strategy("treason", give=expert_give)
@as_master
def master(view: TreasonView, weights: Weights, worlds: Worlds = WORLDS) -> int:
    """Guess at the unseen cards, play the expert's best few cards out, and take the best.

    It favours the deals that explain the others' play, and makes its other decisions as `expert`
    does. More `worlds` make it stronger and slower.
    """
    raise NotImplementedError("master needs the whole hand's moves, so it cannot be called.")
