"""Whether weights that were trained under one set of rules are as good under another."""

from typing import Any

from simulator.errors import BadInput
from simulator.games.options import Options
from simulator.games.probing import examine
from simulator.games.registry import game_named
from simulator.learning.weights import Expert, rules_of

Rules = dict[str, Any]

# Within these, the shipped weights beat those trained for the exact rules on the usual budget.
LEAST_TARGET, MOST_TARGET = 0.5, 1.2  # Times the target that the weights were trained for.
NEAR = 2  # Points by which the cap, or the target after no-trump, may move against the target.


# The expert has no features for these options, or no reward that follows them.
UNLEARNED = (
    "pass_cards",
    "dealer_swaps",
    "tricks_to_win",
    "kitty",
    "low_no_trump",
    "kaiser_bid",
    "hand_rule",
)


def unlearned(options: Options) -> list[str]:
    """The options in force that the expert cannot play to, each as KEY=VALUE."""
    return [x for x in options.as_texts(changed_only=True) if x.partition("=")[0] in UNLEARNED]


def refuse_unlearned(options: Options) -> None:
    for rule in unlearned(options):
        raise BadInput(
            f"expert cannot learn to play with {rule}. Name other players, such as steady."
        )


def misfits(expert: Expert, options: Options) -> Rules:
    """The options that would call for other play, with the values that it was trained under."""
    ours = rules_of(expert.game, options)
    # An option that is newer than the weights had its default.
    theirs = rules_of(expert.game, options.read()) | expert.rules
    idle = IDLE[expert.game](ours, theirs)
    behaviour = examine(game_named(expert.game), options)
    idle["trick_rule"] = theirs["trick_rule"] == behaviour.padded_digest or (
        theirs["trick_rule"] == "none" and behaviour.is_usual
    )
    return {key: theirs[key] for key in ours if theirs[key] != ours[key] and not idle.get(key)}


def _idle_in_treason(ours: Rules, theirs: Rules) -> dict[str, bool]:
    def takes_nearly_all(rules: Rules) -> bool:
        penalty = rules["penalty"]
        return bool(penalty == "all" or (penalty != "half" and 2 * penalty > rules["hand_size"]))

    return {
        "penalty": takes_nearly_all(ours) and takes_nearly_all(theirs),
        "turned_treason": True,  # It only leaves out some deals.
    }


def _idle_in_troika(ours: Rules, theirs: Rules) -> dict[str, bool]:
    """The expert goes by how far each team is from the target, and not by the scores themselves."""

    def below_target(rules: Rules, key: str) -> int:
        return 0 if rules[key] == "none" else int(rules["target"] - rules[key])

    def capped_for(rules: Rules) -> int:
        """A cap at the target or above is never reached, unless a team must bid to win."""
        return max(below_target(rules, "defender_cap"), 0)

    def seldom_ends_a_match(rules: Rules, key: str) -> bool:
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


IDLE = {"treason": _idle_in_treason, "troika": _idle_in_troika}
