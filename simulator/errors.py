"""The ways a run can fail that are not bugs of ours."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

LEAST_LIKENESS = 0.7  # Of a misspelling to its name. `kirbie` has 0.73 to `kirby`.


class BadInput(ValueError):
    """The request cannot be carried out. Raised at the start."""


class Uncompilable(BadInput):
    """A function uses Python that cannot be turned into machine code."""


class StrategyFault(RuntimeError):
    """A strategy broke the rules or raised, so the run was stopped."""


class ClusterFault(RuntimeError):
    """The cluster could not finish the work."""


def did_you_mean(given: str, valid: Iterable[str]) -> str:
    """A hint, if the text looks like a misspelling of one name more than of any other."""
    likeness = {name: _likeness(given, name) for name in valid}
    best = max([LEAST_LIKENESS, *likeness.values()])
    nearest = [name for name, each in likeness.items() if each == best]
    return f" Did you mean {nearest[0]!r}?" if len(nearest) == 1 else ""


def _likeness(given: str, name: str) -> float:
    """From 0 to 1. It goes word by word, since `max_bid` is no misspelling of `min_bid`."""
    ours, theirs = (re.findall(r"[^\W_]+", text.lower()) for text in (given, name))
    if ours and set(ours) < set(theirs):
        return LEAST_LIKENESS
    if ours and len(ours) == len(theirs):
        return min(map(_likeness_of_words, ours, theirs))
    return _likeness_of_words("".join(ours), "".join(theirs)) ** 2  # A weaker sign.


def _likeness_of_words(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio() if abs(len(one) - len(other)) <= 3 else 0.0


def unknown(kind: str, given: str, valid: Iterable[str]) -> BadInput:
    """The error for a name that does not exist, with the nearest one that does."""
    names = list(valid)
    choices = f" Choose from: {', '.join(names)}." if names else " There are none."
    return BadInput(f"Unknown {kind} {given!r}.{did_you_mean(str(given), names) or choices}")


def matching(given: str, valid: Iterable[str]) -> str | None:
    """The exact name, or else the one that differs only in letter case. Two such are refused."""
    alike = [name for name in valid if name.casefold() == given.casefold()]
    if given in alike:
        return given
    if len(alike) > 1:
        raise BadInput(f"{given!r} could mean {' or '.join(alike)}. Write one of those exactly.")
    return alike[0] if alike else None
