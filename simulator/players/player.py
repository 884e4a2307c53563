"""Makes a player from a SPEC or a decorated function.

A player has a chain for each kind of decision: tactics, outermost first, then a strategy.
"""

from dataclasses import dataclass, replace
from types import FunctionType
from typing import Any

from simulator.compiler.fingerprint import fingerprint, is_installed, is_library
from simulator.engine.queue import BOTH
from simulator.errors import BadInput, matching, unknown
from simulator.files import path_of
from simulator.games.game import Game
from simulator.players import parameters, spec
from simulator.players.declare import Declaration, Function, Weights, declaration_of
from simulator.players.loading import built_in, declared_for
from simulator.players.own_steps import OwnSteps, own_steps_of
from simulator.players.parameters import DEFAULT, WEIGHTS, Parameter, WeightsFile
from simulator.scripts import functions_in

MOST_LINKS = 8


@dataclass(frozen=True)
class Link:
    function: Function
    arguments: tuple[object, ...]
    compiled: bool
    is_tactic: bool = False
    until: int = 0
    forbids: bool = False
    digest: str = ""  # This hashes all that the link does, as it was when loaded.
    partner: int = BOTH
    steps: OwnSteps | None = None

    @property
    def needs_history(self) -> bool:
        return bool(self.steps and self.steps.needs_history)


Chain = tuple[Link, ...]


@dataclass(frozen=True)
class Player:
    name: str  # A SPEC in standard form: it leaves out the parameters that have their defaults.
    chains: dict[str, Chain]
    function: Function | None = None  # This is set if it was given as a function, and not a SPEC.
    tactic: str | None = None  # For a tactic, this names the decision that it narrows.
    base_name: str = ""

    def interpreted(self) -> Player:
        chains = {
            kind: tuple(x if x.needs_history else replace(x, compiled=False) for x in chain)
            for kind, chain in self.chains.items()
        }
        return replace(self, chains=chains)

    @property
    def base(self) -> Player:
        """This is the same player without its outermost tactic."""
        assert self.tactic
        return Player(self.base_name, self.chains | {self.tactic: self.chains[self.tactic][1:]})

    def on(self, base: Player, **changes: Any) -> Player:
        """Put this tactic on another base, with any changes to its link."""
        assert self.tactic
        link = replace(self.chains[self.tactic][0], **changes)
        link = replace(
            link,
            digest=fingerprint(link.digest, link.arguments, link.until, link.forbids, link.partner),
        )
        chains = base.chains | {self.tactic: _checked((link, *base.chains[self.tactic]))}
        return replace(self, name=f"{self.name} on {base.name}", chains=chains, base_name=base.name)

    @property
    def links(self) -> list[Link]:
        return [link for chain in self.chains.values() for link in chain]

    @property
    def searches(self) -> bool:
        return any(link.needs_history for link in self.links)

    @property
    def has_weights(self) -> bool:
        arguments = (each for link in self.links for each in link.arguments)
        return any(isinstance(each, Weights | WeightsFile) for each in arguments)

    @property
    def digest(self) -> str:
        return fingerprint([link.digest for link in self.links])[:16]


def player(given: object, game: Game) -> Player:
    """Make the player that a SPEC names, or that a decorated function is."""
    name, function, settings = _find(given, game)
    declared, functions = _declaration(function, game), functions_of(function, game)
    known = parameters_of(function, game)
    values = parameters.read(name, known, settings)

    def borrow(key: str) -> Player:
        other = player(values[key], game)
        values[key] = other.name
        return other

    base = borrow("base").chains if declared.is_tactic else {}
    borrowed = [x for x in game.decisions if known[x] is parameters.BORROWED_DECISION and values[x]]
    chains: dict[str, Chain] = {}
    for decision in game.decisions:
        if decision in borrowed:
            chains[decision] = borrow(decision).chains[decision]
        elif decision in functions:
            link = _link(functions[decision], declared, values)
            chains[decision] = _checked((link, *base.get(decision, ())))
        else:
            chains[decision] = (base or player(DEFAULT, game).chains)[decision]
    changed = {key: value for key, value in values.items() if value != known[key].default}
    made = Player(spec.write(name, changed), chains, function if given is function else None)
    if declared.is_tactic and declared.decision not in borrowed:
        return replace(made, tactic=declared.decision, base_name=values["base"])
    return made


def _checked(chain: Chain) -> Chain:
    if len(chain) > MOST_LINKS:
        raise BadInput(f"A strategy can have at most {MOST_LINKS - 1} tactics on top of it.")
    return chain


def parameters_of(function: FunctionType, game: Game) -> dict[str, Parameter]:
    """Functions that declare a parameter of one name share it, a tactic's `until` included."""
    found = dict(parameters.OF_EVERY_TACTIC) if _declaration(function, game).is_tactic else {}
    for each in functions_of(function, game).values():
        found |= parameters.declared_by(each)
    for decision in game.decisions:  # A function's own parameter of that name comes first.
        found.setdefault(decision, parameters.BORROWED_DECISION)
    return found


def _link(function: Function, declared: Declaration, values: dict[str, Any]) -> Link:
    arguments = tuple(
        WeightsFile(values[key] and spec.unbracket(values[key])) if each is WEIGHTS else values[key]
        for key, each in parameters.declared_by(function).items()
    )
    until, forbids = (
        (values["until"], values["mode"] == "forbid") if declared.is_tactic else (0, False)
    )
    opaque = is_library if declared.compiled else is_installed
    digest = fingerprint(function, arguments, until, forbids, is_opaque=opaque)
    link = Link(function, arguments, declared.compiled, declared.is_tactic, until, forbids, digest)
    return replace(link, steps=own_steps_of(function))


def _declaration(function: FunctionType, game: Game) -> Declaration:
    declared = declaration_of(function)
    if not declared or declared.game != game.name:
        raise BadInput(
            f"{function.__name__} is not a strategy for {game.name}. "
            f'Mark it with @strategy("{game.name}").'
        )
    return declared


def functions_of(function: FunctionType, game: Game) -> dict[str, Function]:
    declared = _declaration(function, game)
    functions: dict[str, Function] = {declared.decision: function, **declared.companions}
    for decision, each in functions.items():
        if decision not in game.decisions:
            raise unknown(f"decision for {function.__name__}:", decision, game.decisions)
        if not isinstance(each, FunctionType):
            raise BadInput(f"{decision} of {function.__name__} must be a function, not {each!r}.")
    return functions


def _find(given: object, game: Game) -> tuple[str, FunctionType, dict[str, str]]:
    if isinstance(given, FunctionType):
        return given.__name__, given, {}
    if not isinstance(given, str):
        raise BadInput(f"A strategy is a name or a function, not {given!r}.")
    file, written, settings = spec.parse(given)
    every = functions_in(path_of(file)) if file else built_in(game)
    if not (name := matching(written, every)):
        kind = f"{game.name} strategy" + (f" in {file}:" if file else "")
        raise unknown(kind, written, declared_for(game.name, every))
    return f"{file}:{name}" if file else name, every[name], settings
