"""Defines the errors that are not bugs of ours, and suggests names for misspellings."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

# A name is suggested only if it is at least this similar. `kirbie` scores 0.73 against `kirby`.
LEAST_SIMILARITY = 0.7


class BadInput(ValueError):
    """The request cannot be carried out. This is raised before play starts."""


class Uncompilable(BadInput):
    """A function uses Python that cannot be turned into machine code."""


class StrategyFault(RuntimeError):
    """A strategy broke the rules or raised, so the run was stopped."""


class ClusterFault(RuntimeError):
    """The cluster could not finish the work."""


def did_you_mean(given: str, valid: Iterable[str]) -> str:
    """Return a hint if the text looks like a misspelling of one name more than of any other."""
    similarity = {name: _similarity(given, name) for name in valid}
    best = max([LEAST_SIMILARITY, *similarity.values()])
    nearest = [name for name, each in similarity.items() if each == best]
    return f" Did you mean {nearest[0]!r}?" if len(nearest) == 1 else ""


def _similarity(given: str, name: str) -> float:
    """Score two names from 0 to 1, word by word, since `max_bid` is no misspelling of `min_bid`."""
    ours, theirs = (re.findall(r"[^\W_]+", text.lower()) for text in (given, name))
    if ours and set(ours) < set(theirs):
        return LEAST_SIMILARITY
    if ours and len(ours) == len(theirs):
        return min(map(_similarity_of_words, ours, theirs, strict=False))
    # A match across different numbers of words is weaker evidence, so it is squared.
    return _similarity_of_words("".join(ours), "".join(theirs)) ** 2


def _similarity_of_words(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio() if abs(len(one) - len(other)) <= 3 else 0.0


def unknown(kind: str, given: str, valid: Iterable[str]) -> BadInput:
    """Make the error for a name that does not exist, with the nearest one that does."""
    names = list(valid)
    choices = f" Choose from: {', '.join(names)}." if names else " There are none."
    return BadInput(f"Unknown {kind} {given!r}.{did_you_mean(str(given), names) or choices}")


def matching(given: str, valid: Iterable[str]) -> str | None:
    """Find the exact name, or else one that differs only in letter case. Two such are refused."""
    alike = [name for name in valid if name.casefold() == given.casefold()]
    if given in alike:
        return given
    if len(alike) > 1:
        raise BadInput(f"{given!r} could mean {' or '.join(alike)}. Write one of those exactly.")
    return alike[0] if alike else None
