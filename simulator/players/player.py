"""A player is a chain: tactics that narrow the options, outermost first, then a strategy."""

import inspect
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, FiniteFloat, TypeAdapter, ValidationError

from simulator.compiler.reach import fingerprint
from simulator.errors import BadInput, unknown
from simulator.players import spec
from simulator.players.declare import Declaration, declaration_of
from simulator.players.loading import built_in, strategies_in

DEFAULT = "steady"
MOST_LINKS = 8


class Parameter(NamedTuple):
    default: object
    kind: Any  # What pydantic is to read it as.
    values: str


_WORD = Annotated[int, Field(ge=-(2**63), lt=2**63)]
_KINDS: dict[object, tuple[Any, str]] = {
    "bool": (bool, "true or false"),
    "int": (_WORD, "a whole number"),
    "float": (FiniteFloat, "a number"),
}
_OF_EVERY_TACTIC = {
    "base": Parameter(DEFAULT, str, "the strategy that chooses among the cards left"),
    "until": Parameter(6, Annotated[int, Field(ge=0)], "how many tricks it lasts, from 0"),
    "mode": Parameter(
        "force",
        Literal["force", "forbid"],
        "force, to leave only the cards named, or forbid, to remove them",
    ),
}


@dataclass(frozen=True)
class Link:
    function: FunctionType
    arguments: tuple[object, ...]
    declaration: Declaration
    until: int = 0
    forbids: bool = False

    @property
    def digest(self) -> str:
        return fingerprint(self.function, self.arguments, self.until, self.forbids)


@dataclass(frozen=True)
class Player:
    name: str  # A SPEC in standard form: it leaves out the parameters that have their defaults.
    chain: tuple[Link, ...]

    @property
    def digest(self) -> str:
        return fingerprint([link.digest for link in self.chain])[:16]


def player(given: object, game: str) -> Player:
    """The player that a SPEC names, or that a decorated function is."""
    name, function, settings = _find(given, game)
    declared = declaration_of(function)
    if not declared or declared.game != game:
        raise BadInput(f'{name} is not a strategy for {game}. Mark it with @strategy("{game}").')
    parameters = parameters_of(function)
    values = _read(name, parameters, settings)
    own = tuple(values[key] for key in _own_parameters(function))
    if declared.is_tactic:
        base = player(values["base"], game)
        values["base"] = base.name
        link = Link(function, own, declared, values["until"], values["mode"] == "forbid")
        chain = (link, *base.chain)
    else:
        chain = (Link(function, own, declared),)
    if len(chain) > MOST_LINKS:
        raise BadInput(f"A strategy can have at most {MOST_LINKS - 1} tactics on top of it.")
    changed = {key: value for key, value in values.items() if value != parameters[key].default}
    return Player(spec.write(name, changed), chain)


def parameters_of(function: FunctionType) -> dict[str, Parameter]:
    own, declared = _own_parameters(function), declaration_of(function)
    if not (declared and declared.is_tactic):
        return own
    # A tactic that declares `until` itself is told its value, and sets its default.
    return _OF_EVERY_TACTIC | own


def _own_parameters(function: FunctionType) -> dict[str, Parameter]:
    """Those after the view. Each has the type of its annotation, or else of its default."""
    found = {}
    for each in list(inspect.signature(function).parameters.values())[1:]:
        annotated = getattr(each.annotation, "__name__", each.annotation)
        kind = _KINDS.get(annotated) or _KINDS.get(type(each.default).__name__)
        if kind is None or each.kind is not each.POSITIONAL_OR_KEYWORD:
            raise BadInput(
                f"Parameter {each.name} of {function.__name__} must be a plain int, float or "
                f"bool, as in `{each.name}: int = 6`."
            )
        found[each.name.lower()] = Parameter(each.default, *kind)
    return found


def _find(given: object, game: str) -> tuple[str, FunctionType, dict[str, str]]:
    if isinstance(given, FunctionType):
        return given.__name__, given, {}
    if not isinstance(given, str):
        raise BadInput(f"A strategy is a name or a function, not {given!r}.")
    file, name, settings = spec.parse(given)
    found = strategies_in(Path(file), game) if file else built_in(game)
    if name not in found:
        raise unknown(f"{game} strategy" + (f" in {file}:" if file else ""), name, found)
    return f"{file}:{name}" if file else name, found[name], settings


def _read(name: str, parameters: dict[str, Parameter], settings: dict[str, str]) -> dict[str, Any]:
    for key in settings:
        if key not in parameters:
            raise unknown(f"parameter of {name}:", key, parameters)
    values = {}
    for key, (default, kind, possible) in parameters.items():
        if key not in settings and default is inspect.Parameter.empty:
            raise BadInput(f"{name} needs a value for {key}: write {name}:{key}=VALUE.")
        given = settings.get(key, default)
        plain = given.lower() if isinstance(given, str) and kind is not str else given
        try:
            values[key] = TypeAdapter(kind).validate_python(plain)
        except ValidationError:
            message = f"Parameter {key} of {name} cannot be {given!r}. It is {possible}."
            raise BadInput(message) from None
    return values
