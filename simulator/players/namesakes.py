"""Tells apart things that share a name, as do the functions that one factory makes."""

from collections.abc import Sequence
from types import FunctionType

from simulator.compiler.fingerprint import closure_of


def numbered(names: Sequence[str]) -> list[str]:
    """A name that is repeated becomes `name#2`, `name#3` and so on."""
    return [
        f"{name}#{names[:place].count(name) + 1}" if name in names[:place] else name
        for place, name in enumerate(names)
    ]


def told_apart(named: Sequence[tuple[str, object]]) -> list[str]:
    """Label functions of one name by the enclosed values that differ, as in `rule(tricks=2)`."""
    labels = []
    for name, thing in named:
        namesakes = [_enclosed_values(other) for its_name, other in named if its_name == name]
        differences = [
            f"{key}={value}"
            for key, value in _enclosed_values(thing).items()
            if any(other.get(key) != value for other in namesakes)
        ]
        labels.append(f"{name}({', '.join(differences)})" if differences else name)
    return numbered(labels)


def _enclosed_values(thing: object) -> dict[str, object]:
    if not isinstance(thing, FunctionType):
        return {}
    values = zip(thing.__code__.co_freevars, closure_of(thing), strict=True)
    return {key: value for key, value in values if isinstance(value, int | float | str)}
