"""Troika's training recipe, and the functions by which its expert decides."""

from simulator.catalog.troika import rewards
from simulator.catalog.troika.auction_features import BID, EXTENDED_BID, TRUMPS
from simulator.catalog.troika.features import EXTENDED_PLAY, PLAY
from simulator.catalog.troika.give_features import GIVE
from simulator.compiler.bits import shift_right
from simulator.engine.state import State
from simulator.games.troika.options import TroikaOptions
from simulator.learning.policy import as_function
from simulator.learning.recipes import DecisionRecipe, RuleValues, TrainingRecipe

# Within these, the shipped weights beat those trained for the exact rules on the usual budget.
LEAST_TARGET, MOST_TARGET = 0.5, 1.2  # Times the target that the weights were trained for.
NEAR = 2  # Points by which the cap, or the target after no-trump, may move against the target.


def one_bidder(state: State) -> float:
    """One seat experiments while the others bid their best, so that it learns against real bids.

    In a tenth of hands it bids almost anything, so that no kind of contract goes unpractised.
    """
    noise = shift_right(state.key, 40)
    return 0.0 if noise & 3 != state.seat else 8.0 if noise >> 2 & 255 < 25 else 1.5


def harmless_changes(ours: RuleValues, theirs: RuleValues) -> dict[str, bool]:
    """Say which changes need no other play. The expert goes by the distances to the target."""

    def below_target(rules: RuleValues, key: str) -> int:
        return 0 if rules[key] == "none" else int(rules["target"] - rules[key])

    def capped_for(rules: RuleValues) -> int:
        """A cap at the target or above is never reached, unless a team must bid to win."""
        return max(below_target(rules, "defender_cap"), 0)

    def seldom_ends_a_match(rules: RuleValues, key: str) -> bool:
        return bool(rules[key] == "none" or 2 * abs(rules[key]) >= rules["target"])

    caps = capped_for(ours), capped_for(theirs)
    is_cap_near = abs(caps[0] - caps[1]) <= NEAR and bool(caps[0]) == bool(caps[1])
    raised = [below_target(each, "target_after_no_trump") for each in (ours, theirs)]
    is_rise_near = abs(raised[0] - raised[1]) <= NEAR
    is_target_near = LEAST_TARGET <= ours["target"] / theirs["target"] <= MOST_TARGET
    return {
        "target": is_target_near and is_cap_near and is_rise_near,
        "defender_cap": is_cap_near and not ours["bid_to_win"],
        "target_after_no_trump": is_rise_near,
        "low_counters": ours["low_no_trump"] == "off",
        "misdeal": True,  # It leaves out one deal in a thousand.
        **{
            key: seldom_ends_a_match(ours, key) and seldom_ends_a_match(theirs, key)
            for key in ("max_hands", "losing_score")
        },
    }


def needs_extended(options: TroikaOptions) -> bool:
    return options.pass_cards > 0 or options.low_no_trump != "off"


RECIPE = TrainingRecipe(
    unit=lambda _: "match",
    target=lambda options: options.target,
    decisions={
        "bid": DecisionRecipe(BID, EXTENDED_BID, (0.03, 0.03), one_bidder),
        "trumps": DecisionRecipe(TRUMPS, TRUMPS, (0.03, 0.015)),
        "play": DecisionRecipe(PLAY, EXTENDED_PLAY, (0.02, 0.004)),
        "give": DecisionRecipe(GIVE, GIVE, (0.02, 0.006)),
    },
    rewarding=rewards.rewarding,
    needs_extended=needs_extended,
    harmless_changes=harmless_changes,
    hands=12_000_000,
    warm_hands=2_000_000,
    parent_hands=8_000_000,
    value_features=rewards.VALUE,
)
bid, name_trumps, play, give = map(as_function, RECIPE.decisions.values(), range(4), strict=True)
