"""The ways a run can fail that are not bugs of ours."""

import difflib
from collections.abc import Iterable


class BadInput(ValueError):
    """The request cannot be carried out. Raised at the start."""


class Uncompilable(BadInput):
    """A function uses Python that cannot be turned into machine code."""


class StrategyFault(RuntimeError):
    """A strategy broke the rules or raised, so the run was stopped."""


class ClusterFault(RuntimeError):
    """The cluster could not finish the work."""


def did_you_mean(given: str, valid: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(given.lower(), list(valid), n=1)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def unknown(kind: str, given: str, valid: Iterable[str]) -> BadInput:
    """The error for a name that does not exist, with the nearest one that does."""
    names = list(valid)
    choices = f" Choose from: {', '.join(names)}." if names else " There are none."
    return BadInput(f"Unknown {kind} {given!r}.{did_you_mean(str(given), names) or choices}")
