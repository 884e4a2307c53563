"""From a user's settings to a study of one line-up."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Unpack

from simulator.errors import BadInput
from simulator.files import Place, path_of
from simulator.games.registry import find_game
from simulator.reports import Content
from simulator.running.dispatch import Log, play
from simulator.running.executor import Executor
from simulator.running.tally import MOST_BATCHES
from simulator.studies import setting as settings
from simulator.studies.log_file import open_log
from simulator.studies.matchup import report
from simulator.studies.matchup.section import Design, Extra, Played
from simulator.studies.setting import Count, Keywords, Strategies, Strategy, folder_name
from simulator.studies.study import Study


class LogKeywords(Keywords, total=False):
    log: Place | None


def plan(
    designs: Mapping[str, Design],
    executor: Executor,
    game: str,
    strategy: Strategy,
    against: Strategies,
    n: Count,
    log: Place | None = None,
    **more: Unpack[Keywords],
) -> Study:
    if (name := find_game(game)[0].name) not in designs:
        raise BadInput(f"This study is for {' and '.join(designs)}, not {name}.")
    design, setting = designs[name], settings.read(executor, game, n, **more)
    studied, *others = setting.players([strategy], against)
    job = setting.job(
        studied, others, lambda count: design.tallies(setting.options, count, setting.unit)
    )
    job = replace(job, logged=log is not None, sampled=True, batches=MOST_BATCHES)
    job, follow_up = design.experiment(setting, job)
    record = report.record(setting, design.study, job)

    def play_and_conclude(write: Log | None = None) -> Content:
        played = Played(job, *play([job], executor, write)[0])
        extra = follow_up(played) if played.deals == job.deals else Extra()
        return report.conclude(design, setting, played, extra)

    def perform() -> Content:
        if log is None:
            return play_and_conclude()
        # The log is partial whenever the report is, so that an earlier pair stays a pair.
        with open_log(path_of(log), job.deals) as log_file:
            content = play_and_conclude(log_file.write)
            log_file.partial = content.partial
        return replace(content, log=log_file.path)

    return Study(folder_name(record, "-v-".join(job.lineup.names)), design.names, perform, log)
