"""Training an expert: how fast does it learn, and what?"""

from dataclasses import replace
from pathlib import Path
from typing import Unpack

from simulator.errors import BadInput
from simulator.files import Place, drafting, path_of, refusing
from simulator.learning import weights
from simulator.learning.recipes import recipe_of
from simulator.learning.training import FEWEST_HANDS, MOST_HANDS, Training, TrainingSpec
from simulator.players import spec
from simulator.reports import Content, Result, folder
from simulator.running.executor import Executor
from simulator.studies import commands, inputs
from simulator.studies.bids import contracts
from simulator.studies.keeping import check_earlier, keep
from simulator.studies.matchup import winning
from simulator.studies.matchup.section import assemble
from simulator.studies.setting import Count, RuleKeywords, Setting, Strategy, folder_name, read
from simulator.studies.study import RESULTS, Progress, Study, conduct
from simulator.studies.train import curve, habits
from simulator.studies.train.curve import Examiner
from simulator.studies.wording import counted

NAMES = (*curve.NAMES, *habits.NAMES, *contracts.NAMES)


def train(
    game: str = "treason",
    n: Count | None = None,
    against: Strategy | None = None,
    save: Place | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: Place | None = None,
    progress: Progress | None = None,
    **settings: Unpack[RuleKeywords],
) -> Result:
    """Train an expert on `n` hands, as `simulate train` does. For the other keywords, see `run`.

    It plays itself, or else learns to beat the strategy that it is `against`. The weights go to the
    file `save`, or to one under results/. `result.settings["weights"]` says where they went.
    """
    given = {"game": game, "n": n, "against": against, "save": save}
    return conduct(plan, jobs, scheduler, out, progress, **given, **settings)


def plan(
    executor: Executor,
    game: str,
    n: Count | None,
    against: Strategy | None,
    save: Place | None,
    **more: Unpack[RuleKeywords],
) -> Study:
    setting = read(executor, game, 1, **more)
    budget = recipe_of(setting.game).hands if n is None else n
    hands = inputs.whole_number("n", budget, FEWEST_HANDS, MOST_HANDS, ", such as 8M")
    setting = replace(setting, deals=hands)
    if save is not None:
        _check_place(path_of(save))
    rivals = setting.players([] if against is None else [against])
    rival = rivals[0] if rivals else None
    record = setting.record("train", rivals, against=rival and rival.name)
    name = folder_name(record, f"v-{rival.name}" if rival else "")
    file = path_of(RESULTS / f"{name}.npz" if save is None else save)
    _check_place(file)
    course = TrainingSpec(setting.game.name, setting.options, hands, setting.seed, rival)
    options = {
        "against": rival and rival.name,
        "unit": None,
        "n": hands,
        "save": save and str(save),
    }
    command = commands.command("train", setting.as_options() | options, rivals)
    return Study(name, NAMES, lambda: _perform(setting, course, file, record, command))


def _perform(
    setting: Setting, course: TrainingSpec, file: Path, record: dict[str, object], command: str
) -> Content:
    training, examiner = Training(course, setting.executor.workers), Examiner(setting, course)
    sections, shortfall, saved = [], "", False
    try:
        for hands in training:
            setting.executor.report("Training", min(hands, course.hands), course.hands)
            if hands >= course.hands:
                file, saved = _save(training.expert, file, partial=False), True
            examiner.consider(training)
        sections = habits.sections(examiner, training.expert)
    except KeyboardInterrupt:
        if not examiner.rows:
            raise
        shortfall = f"Interrupted after {training.hands:,} of {counted(course.hands, 'hand')}."
        if not saved:
            file = _save(training.expert, file.with_stem(f"{file.stem}-partial"), partial=True)
    opponent = course.against.name if course.against else "itself"
    learning = examiner.sections()
    learning[0].findings.append(f"Play it as {spec.write('expert', {'weights': file})}")
    return assemble(
        f"{setting.game.name.capitalize()}: an expert trained against {opponent}",
        learning + sections,
        shortfall,
        winning.GLOSSARY | habits.GLOSSARY[setting.game.name],
        setup={"Trained": counted(training.hands, "hand"), **setting.in_words()},
        settings=record | {"weights": str(file)} | examiner.record(training.expert),
        hands=training.hands + examiner.hands,
        command=command,
    )


def _save(expert: weights.Expert, file: Path, partial: bool) -> Path:
    with drafting(file) as draft:
        expert.save(draft)
    return keep("weights", draft, file, partial)


def _check_place(file: Path) -> None:
    """Only earlier weights are ever replaced."""
    with refusing(f"Cannot save the weights to {file}"):
        folder.check_writable(file.parent)
        if file.exists():
            check_earlier(file)
            try:
                weights.load(file)
            except BadInput:
                raise FileExistsError("it exists, and does not hold weights") from None
