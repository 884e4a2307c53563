"""Training an expert: how fast does it learn, and what?"""

from dataclasses import replace
from pathlib import Path
from typing import Unpack

from simulator.errors import BadInput
from simulator.files import Place, drafting, path_of, refusing
from simulator.learning import weights
from simulator.learning.compatibility import misfits, nearest_shipped
from simulator.learning.recipes import recipe_of
from simulator.learning.training import FEWEST_HANDS, MOST_HANDS, Training, TrainingSpec
from simulator.players import spec
from simulator.reports import Result, folder
from simulator.running.executor import Executor
from simulator.spelling import plain
from simulator.studies.core import inputs, outcomes
from simulator.studies.core.keeping import check_earlier, keep
from simulator.studies.core.setting import Count, RuleKeywords, Setting, Strategy, folder_name, read
from simulator.studies.core.study import RESULTS, Progress, Study, conduct
from simulator.studies.core.vetting import too_little_trained, withhold
from simulator.studies.core.wording import counted
from simulator.studies.train import curve, habits
from simulator.studies.train.curve import Evaluator


def train(
    game: str = "treason",
    n: Count | None = None,
    against: Strategy | None = None,
    save: Place | None = None,
    *,
    start: Place | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: Place | None = None,
    progress: Progress | None = None,
    **settings: Unpack[RuleKeywords],
) -> Result:
    """Train an expert on `n` hands, as `simulate train` does. For the other keywords, see `run`.

    It plays itself, or else learns to beat the strategy that it is `against`. The weights go to the
    file `save`, or to one under results/. `result.settings["weights"]` says where they went.
    It can `start` from "nothing", from the nearest "shipped" weights, or from a file.
    """
    given = {"game": game, "n": n, "against": against, "save": save, "start": start}
    return conduct(plan, jobs, scheduler, out, progress, **given, **settings)


def plan(
    executor: Executor,
    game: str,
    n: Count | None,
    against: Strategy | None,
    save: Place | None,
    start: Place | None,
    **more: Unpack[RuleKeywords],
) -> Study:
    setting = read(executor, game, 1, **more)
    first = _starting_weights(setting, start, against is not None)
    budget = recipe_of(setting.game).budget(first is not None) if n is None else n
    hands = inputs.whole_number("n", budget, FEWEST_HANDS, MOST_HANDS, ", such as 8M")
    setting = replace(setting, deals=hands)
    if save is not None:
        _check_place(path_of(save))
    rivals = setting.players([] if against is None else [against])
    rival = rivals[0] if rivals else None
    record = setting.record("train", rivals, against=rival and rival.name)
    subject = f"v-{rival.name}" if rival else ""
    file = path_of(RESULTS / f"{folder_name(record, subject)}.npz" if save is None else save)
    _check_place(file)
    training = TrainingSpec(setting.game.name, setting.options, hands, setting.seed, rival, first)
    options = {
        "against": rival and rival.name,
        "unit": None,
        "n": hands,
        "save": save and str(save),
        "start": start and str(start),
    }
    profile, opponent = setting.profile, rival.name if rival else "itself"
    return Study(
        setting,
        f"{setting.game.name.capitalize()}: an expert trained against {opponent}",
        subject,
        record,
        setting.command("train", rivals, **options),
        (*curve.NAMES, *(each.name for each in profile.habits), *profile.training.names),
        lambda runner: _perform(Evaluator(runner, setting, training), file),
        {**outcomes.GLOSSARY, **profile.training.glossary},
    )


def _starting_weights(
    setting: Setting, start: Place | None, is_reply: bool
) -> weights.Expert | None:
    """By default it starts from shipped weights, unless they are already the answer."""
    game, word = setting.game.name, plain(start) if isinstance(start, str) else None
    nearest = nearest_shipped(game, setting.options)
    if start is None:
        return nearest if is_reply or (nearest and misfits(nearest, setting.options)) else None
    if word in ("nothing", "none", "shipped"):
        return nearest if word == "shipped" else None
    first = weights.load(path_of(start))
    if first.game != game:
        raise BadInput(f"The weights in {start} are for {first.game}, not {game}.")
    return first


def _perform(evaluator: Evaluator, file: Path) -> None:
    runner, budget = evaluator.runner, evaluator.spec.hands
    training, saved = Training(evaluator.spec, runner.executor.workers), False
    try:
        for hands in training:
            runner.executor.report("Training", min(hands, budget), budget)
            if hands >= budget:
                file, saved = _save(training.expert, file, partial=False), True
            evaluator.consider(training)
        runner.sections = habits.sections(evaluator, training.expert)
        if failure := evaluator.setting.test(training.expert):
            withhold(runner, too_little_trained(failure, training.expert.hands))
    except KeyboardInterrupt:
        if not evaluator.rows:
            raise
        runner.shortfall = f"Interrupted after {training.hands:,} of {counted(budget, 'hand')}."
        if not saved:
            file = _save(training.expert, file.with_stem(f"{file.stem}-partial"), partial=True)
    runner.sections[:0] = evaluator.sections(spec.write("expert", {"weights": file}))
    start = evaluator.spec.start
    origin = f"weights {start.digest}" if start else "nothing"
    runner.setup["Trained"] = f"{counted(training.hands, 'hand')}, from {origin}"
    runner.settings["weights"] = str(file)
    runner.hands += training.hands
    evaluator.note_experts(training.expert)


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
