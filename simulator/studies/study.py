"""Carrying out a study, once its settings are known to be good."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from reports import folder
from reports.content import Content
from reports.result import Result
from simulator.errors import BadInput
from simulator.running.dispatch import Progress, Totals, play
from simulator.running.job import Job
from simulator.running.worker import worker_for

Place = str | os.PathLike[str]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C was pressed. `result` covers the deals that were finished."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


@dataclass(frozen=True)
class Study:
    job: Job
    log: Place | None
    name: str  # For its report's folder.
    files: list[str]  # That the report may hold.
    conclude: Callable[[Totals], Content]

    def check_folder(self, out: Place) -> None:
        with _refusing(f"Cannot write the report to {out}"):
            folder.check(Path(out).expanduser(), self.files)

    def carry_out(self, workers: int, progress: Progress | None) -> Result:
        worker_for(self.job)  # What cannot be compiled is refused before the log is touched.
        with nullcontext() if self.log is None else _open_log(Path(self.log).expanduser()) as file:
            totals = play(self.job, workers, file, progress)
        result = Result(self.conclude(totals))
        if result.partial:
            raise Interrupted(result)
        return result


def _open_log(path: Path) -> BinaryIO:
    with _refusing(f"Cannot write the log to {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("wb")


@contextmanager
def _refusing(action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = error.strerror or str(error)
        raise BadInput(f"{action}: {reason[:1].lower()}{reason[1:]}.") from None
