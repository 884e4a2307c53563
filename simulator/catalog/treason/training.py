"""Treason's training recipe, and the functions by which its expert decides."""

from simulator.catalog.treason import rewards
from simulator.catalog.treason.features import EXTENDED_PLAY, PLAY
from simulator.catalog.treason.give_features import GIVE
from simulator.games.treason.options import TreasonOptions
from simulator.learning.policy import as_function
from simulator.learning.recipes import DecisionRecipe, RuleValues, TrainingRecipe


def target(options: TreasonOptions) -> int:
    return options.in_force("rubber").tricks_to_win


def needs_extended(options: TreasonOptions) -> bool:
    return options.ties == "last_trick" or options.pass_cards > 0 or target(options) > 0


def harmless_changes(ours: RuleValues, theirs: RuleValues) -> dict[str, bool]:
    def takes_nearly_all(rules: RuleValues) -> bool:
        penalty = rules["penalty"]
        return bool(penalty == "all" or (penalty != "half" and 2 * penalty > rules["hand_size"]))

    return {
        "penalty": takes_nearly_all(ours) and takes_nearly_all(theirs),
        "max_hands": True,  # It ends few rubbers.
        "turned_treason": True,  # It only leaves out some deals.
    }


RECIPE = TrainingRecipe(
    unit=lambda options: "rubber" if target(options) else "hand",
    target=target,
    decisions={
        "play": DecisionRecipe(PLAY, EXTENDED_PLAY, (0.03, 0.006)),
        "give": DecisionRecipe(GIVE, GIVE, (0.03, 0.006)),
    },
    rewarding=rewards.rewarding,
    needs_extended=needs_extended,
    harmless_changes=harmless_changes,
    hands=3_000_000,
    warm_hands=1_000_000,
    parent_hands=8_000_000,
    value_features=rewards.VALUE,
)
play, give = map(as_function, RECIPE.decisions.values(), range(2), strict=True)
