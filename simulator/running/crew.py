"""Who does the work, and who is told how it goes."""

from collections.abc import Callable
from typing import NamedTuple

# Told what is being done, how much of it is finished, and how much there is.
Report = Callable[[str, int, int], None]


def silence(task: str, done: int, total: int) -> None:
    pass


class Crew(NamedTuple):
    workers: int
    report: Report = silence
