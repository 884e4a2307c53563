"""The player that taught itself."""

from simulator import Skill, TreasonView, Weights, strategy
from simulator.learning.features.treason import play


@strategy("treason")
def expert(view: TreasonView, weights: Weights, skill: Skill = 1.0) -> int:
    """Play the card that it rates highest, having learned by playing itself under these rules.

    It plays each hand for its own win share. With less `skill` it misjudges, close choices first,
    until at 0 it plays almost at random.
    """
    return play(view, weights, skill)
