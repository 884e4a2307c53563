"""Carrying out a study, once its settings are known to be good."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from reports import folder
from reports.content import Content
from reports.result import Result
from simulator.errors import BadInput
from simulator.files import Place, path_of
from simulator.running.dispatch import Progress, Totals, play
from simulator.running.job import Job
from simulator.running.worker import worker_for

LOG_START = b'{"index":'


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
        place = path_of(out)
        with _refusing(f"Cannot write the report to {out}"):
            folder.check(place, self.files)
        log = self.log and path_of(self.log).resolve()
        if any(log and (place / name).resolve().is_relative_to(log) for name in self.files):
            raise BadInput(f"The log cannot be {self.log}: the report goes there.")

    def carry_out(self, workers: int, progress: Progress | None) -> Result:
        worker_for(self.job)  # What cannot be compiled is refused before the log is touched.
        with nullcontext() if self.log is None else _open_log(path_of(self.log)) as file:
            totals = play(self.job, workers, file, progress)
        result = Result(self.conclude(totals))
        if result.partial:
            raise Interrupted(result)
        return result


def _open_log(path: Path) -> BinaryIO:
    with _refusing(f"Cannot write the log to {path}"):
        if str(path) == "-":
            raise OSError("name a file")
        if path.is_file():
            with path.open("rb") as earlier:
                if earlier.read(len(LOG_START)) not in (LOG_START, b""):
                    raise FileExistsError("it exists, and is not an earlier log")
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("wb")


@contextmanager
def _refusing(action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = error.strerror or str(error)
        raise BadInput(f"{action}: {reason[:1].lower()}{reason[1:]}.") from None
