"""Says whether an expert's weights suit a set of rules, and finds the nearest shipped ones."""

from functools import cache
from pathlib import Path

from simulator.games.options import Options
from simulator.games.probing import examine
from simulator.games.registry import game_named
from simulator.learning.recipes import RuleValues, recipe_of
from simulator.learning.weights import Expert, load, rules_of

SHIPPED = Path(__file__).with_name("shipped")


def misfits(expert: Expert, options: Options) -> RuleValues:
    """Find the options that call for other play, with the values that the expert trained under."""
    # An option that is newer than the weights, or had no bearing on them, had its default.
    default = options.read()
    defaults = default.model_dump(warnings=False) | rules_of(expert.game, default)
    ours, theirs = defaults | rules_of(expert.game, options), defaults | expert.rules
    harmless = recipe_of(game_named(expert.game)).harmless_changes(ours, theirs)
    behaviour = examine(game_named(expert.game), options)
    harmless["trick_rule"] = theirs["trick_rule"] == behaviour.padded_digest or (
        theirs["trick_rule"] == "none" and behaviour.is_usual
    )
    return {key: theirs[key] for key in ours if theirs[key] != ours[key] and not harmless.get(key)}


@cache
def shipped(game: str) -> list[Expert]:
    """Load the weights that come with the package, those for the default rules first."""
    return [load(path) for path in sorted(SHIPPED.glob(f"{game}*.npz"), key=lambda x: x.stem)]


def nearest_shipped(game: str, options: Options) -> Expert | None:
    """Find the shipped weights whose rules differ from these in the fewest options."""
    return min(shipped(game), key=lambda each: len(misfits(each, options)), default=None)
