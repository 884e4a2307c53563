"""A study from start to finish: it is planned, performed with a runner, and made into a report."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from simulator.errors import BadInput
from simulator.files import Place, path_of, refusing
from simulator.players.player import Player
from simulator.reports import Content, Result, folder
from simulator.running.dispatch import Log
from simulator.running.executor import Report, open_executor, silence
from simulator.studies.core import inputs, outcomes
from simulator.studies.core.layout import parts_of, with_note
from simulator.studies.core.log_file import open_log
from simulator.studies.core.runner import Played, Runner
from simulator.studies.core.setting import Setting, folder_name
from simulator.studies.core.vetting import vet
from simulator.studies.core.vocabulary import changes_in_words, players_in_words, rules_in_words
from simulator.studies.core.wording import contest_name, counted, experts_in_words, listed

RESULTS = Path("results")

GLOSSARY = {
    "Interval": "The range in brackets, or the thin line on a chart. The true figure lies within "
    "it 95 times in 100. More deals make it narrower.",
    "Seating": "One arrangement of the strategies round the table. Every deal is played in each, "
    "so no strategy gets a better seat, or better cards unless it is given a holding.",
}

# It is told how much of the current task is finished, and how much there is.
Progress = Callable[[int, int], None]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C was pressed. `result` covers the deals that were finished."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


@dataclass(frozen=True)
class Study:
    """A study whose settings are known to be good, and whose players are ready."""

    setting: Setting
    title: str
    subject: str  # It goes into the name of the report's folder.
    record: dict[str, Any]  # The settings, from `Setting.record`.
    command: str
    contents: Sequence[str]  # The name of every table and chart that it may have.
    perform: Callable[[Runner], None]
    glossary: Mapping[str, str]
    vetted: Sequence[Player] = ()  # Unless these are fit to give them, verdicts are withheld.
    holder: str = "the player under study"  # Who is dealt the holding, if there is one.
    log: Place | None = None
    varies_rules: bool = False  # The setting's rules are then only its baseline.
    is_kept: bool = True  # Otherwise the command writes its report only if given a folder.

    @property
    def name(self) -> str:
        return folder_name(self.record, self.subject)

    def check_folder(self, out: Place) -> None:
        check_folder(out, self.contents, self.log)

    def carry_out(self) -> Result:
        if self.log is None:
            content = self._report(None)
        else:
            # The log is partial whenever the report is, so that an earlier pair stays a pair.
            with open_log(path_of(self.log), self.setting.deals) as log_file:
                content = self._report(log_file.write)
                log_file.partial = content.partial
            content = replace(content, log=log_file.path)
        if content.partial:
            raise Interrupted(Result(content))
        return Result(content)

    def _report(self, log: Log | None) -> Content:
        runner = Runner(self.setting.executor, log)
        self.perform(runner)
        setting, shortfall = self.setting, runner.shortfall
        if self.vetted:
            vet(runner, setting, self.vetted)
        settings = self.record | runner.settings | {"experts": runner.experts}
        rules = rules_in_words(setting.game, setting.options, setting.unit)
        opening = "The baseline is" if self.varies_rules else "Played by"
        sections = [with_note(each, self._note_for_charts(runner)) for each in runner.sections]
        return Content(
            title=f"{self.title} (partial)" if shortfall else self.title,
            parts=parts_of(sections),
            tables=[each.table for each in sections],
            charts=[chart for each in sections for chart in (*each.charts, *each.unshown_charts)],
            setup=runner.setup | setting.in_words(self.holder) | experts_in_words(settings),
            settings=settings,
            hands=runner.hands,
            rules=f"{opening} {rules}. {self._dealt}".strip(),
            shortfall=shortfall,
            cautions=runner.cautions,
            terms=players_in_words(setting.game, runner.players) | outcomes.TERMS | runner.terms,
            glossary={**self.glossary, **runner.glossary, **GLOSSARY},
            examples=runner.examples,
            command=self.command,
            card=next((each.card for each in sections if each.card), None),
        )

    def _note_for_charts(self, runner: Runner) -> str:
        """Say what a reader who has only the picture could not otherwise know."""
        setting = self.setting
        changes = changes_in_words(setting.game, setting.options, setting.unit)
        notes = [f"Changed rules: {listed(changes)}."] if changes and not self.varies_rules else []
        return " ".join(filter(None, [*notes, self._dealt, runner.shortfall]))

    @property
    def _dealt(self) -> str:
        holding = self.setting.holding
        return f"Every deal gives {self.holder} {holding.in_words}." if holding else ""


def size_in_words(played: list[Played], each_job: str) -> str:
    """Say how much a study of many jobs has played, where `each_job` is the noun for one."""
    deals = counted(played[0].deals, contest_name(played[0].job.unit))
    hands = counted(sum(each.hands for each in played), "hand")
    return f"{deals} for each of {counted(len(played), each_job)}, {hands} in all"


# A plan checks a user's settings, and trains any expert that is needed on the executor it is given.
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
    """Plan a study, and keep its executor open. What is quickest to refuse comes first."""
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
    """Plan a study, carry it out and save it, for a caller in Python."""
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
