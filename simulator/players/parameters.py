"""Finds a strategy's parameters, and reads their values from a SPEC's settings."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, FiniteFloat, TypeAdapter, ValidationError

from simulator.errors import BadInput, matching, unknown
from simulator.players.declare import Skill, Weights, Worlds
from simulator.spelling import plain

DEFAULT = "steady"


class Parameter(NamedTuple):
    default: object
    kind: Any  # Pydantic reads the value as this type.
    values: str  # This describes the possible values to the user.


class WeightsFile(NamedTuple):
    """This stands for an expert's weights, which cannot be loaded until the rules are known."""

    path: str | None  # None means the usual weights for those rules.


_TYPES: dict[object, tuple[Any, str]] = {
    "bool": (bool, "true or false"),
    "int": (Annotated[int, Field(ge=-(2**63), lt=2**63)], "a whole number"),
    "float": (FiniteFloat, "a number"),
}
OF_EVERY_TACTIC = {
    "base": Parameter(DEFAULT, str, "the strategy that chooses among what is left"),
    "until": Parameter(6, Annotated[int, Field(ge=0)], "how many tricks it lasts, from 0"),
    "mode": Parameter(
        "force",
        Literal["force", "forbid"],
        "force, to leave only what it names, or forbid, to remove that",
    ),
}
WEIGHTS = Parameter(None, str | None, "a file from simulate train, in place of the usual weights")
_SKILL = Annotated[FiniteFloat, Field(ge=0, le=1)], "a number from 0 to 1"
_WORLDS = Annotated[int, Field(ge=1, le=100_000)], "a whole number from 1 to 100000"
BORROWED_DECISION = Parameter(None, str | None, "another strategy, to make this decision")


def declared_by(function: Callable[..., int]) -> dict[str, Parameter]:
    """Find the parameters after the view. Each has the type of its annotation, or its default."""
    found, declared = {}, list(inspect.signature(function).parameters.values())
    if not declared:
        raise BadInput(
            f"{function.__name__} must take a view, as in def {function.__name__}(view)."
        )
    lowered = [each.name.lower() for each in declared[1:]]
    for each in declared[1:]:
        # Letter case is kept only where it tells two parameters apart.
        key = each.name if lowered.count(each.name.lower()) > 1 else each.name.lower()
        annotated = getattr(each.annotation, "__name__", each.annotation)
        kind = _TYPES.get(annotated) or _TYPES.get(type(each.default).__name__)
        kind = _SKILL if each.annotation is Skill else kind
        kind = _WORLDS if each.annotation is Worlds else kind
        if annotated == Weights.__name__ and kind is None:
            found[key] = WEIGHTS
            continue
        if kind is None or each.kind is not each.POSITIONAL_OR_KEYWORD:
            raise BadInput(
                f"Parameter {each.name} of {function.__name__} must be a plain int, float or "
                f"bool, as in `{each.name}: int = 6`."
            )
        found[key] = Parameter(each.default, *kind)
    return found


def read(name: str, parameters: dict[str, Parameter], written: dict[str, str]) -> dict[str, Any]:
    """Give every parameter of the strategy `name` its written value, or else its default."""
    settings = {}
    for word, value in written.items():
        if not (key := matching(word, parameters)):
            raise unknown(f"parameter of {name}:", word, parameters)
        if key in settings:
            raise BadInput(f"The strategy {name} sets {key} twice.")
        settings[key] = value
    values = {}
    for key, (default, kind, possible) in parameters.items():
        if key not in settings and default is inspect.Parameter.empty:
            raise BadInput(f"{name} needs a value for {key}: write {name}:{key}=VALUE.")
        given = settings.get(key, default)
        may_hold_path = kind in (str, str | None)
        is_word = isinstance(given, str) and not may_hold_path
        try:
            values[key] = TypeAdapter(kind).validate_python(plain(given) if is_word else given)
        except ValidationError:
            message = f"Parameter {key} of {name} cannot be {given!r}. It is {possible}."
            raise BadInput(message) from None
    return values
