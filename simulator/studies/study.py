"""Carrying out a study, once its settings are known to be good."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from simulator.errors import BadInput
from simulator.files import Place, path_of, refusing
from simulator.reports import Content, Result, folder
from simulator.running.executor import Report, open_executor, silence
from simulator.studies import inputs

RESULTS = Path("results")

# Told how much of the task in hand is finished, and how much there is.
Progress = Callable[[int, int], None]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C was pressed. `result` covers the deals that were finished."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


@dataclass(frozen=True)
class Study:
    name: str  # For its report's folder.
    contents: Sequence[str]  # The name of every table and chart that it may have.
    perform: Callable[[], Content]
    log: Place | None = None

    def check_folder(self, out: Place) -> None:
        check_folder(out, self.contents, self.log)

    def carry_out(self) -> Result:
        result = Result(self.perform())
        if result.partial:
            raise Interrupted(result)
        return result


# From an executor and a user's settings. It checks them, and trains any expert that is needed.
Plan = Callable[..., Study]


@contextmanager
def planned(
    plan: Plan,
    report: Report,
    jobs: object,
    scheduler: str | None,
    out: Place | None,
    **given: object,
) -> Iterator[Study]:
    """A study that is ready to carry out. What is quickest to refuse comes first."""
    workers = inputs.workers(jobs, given.get("interpret"))
    if out is not None:
        check_folder(out)
    with open_executor(workers, report, scheduler) as executor:
        study = plan(executor, **given)
        if out is not None:
            study.check_folder(out)
        yield study


def conduct(
    plan: Plan,
    jobs: object,
    scheduler: str | None,
    out: Place | None,
    progress: Progress | None,
    **given: object,
) -> Result:
    """A study, for a caller in Python."""
    report = silence if progress is None else lambda _, done, total: progress(done, total)
    try:
        with planned(plan, report, jobs, scheduler, out, **given) as study:
            result = study.carry_out()
    except Interrupted as interrupt:
        if out is not None:
            interrupt.result.save(out)
        raise
    if out is not None:
        result.save(out)
    return result


def check_folder(out: Place, contents: Sequence[str] = (), log: Place | None = None) -> None:
    place, files = path_of(out), folder.names(contents)
    with refusing(f"Cannot write the report to {out}"):
        folder.check(place, files)
    if log and any((place / x).resolve().is_relative_to(path_of(log).resolve()) for x in files):
        raise BadInput(f"The log cannot be {log}: the report goes there.")
