"""One deal, from a run or from a log, shown as a card player would read it."""

import json
from dataclasses import replace
from typing import Any, Unpack

from simulator import __version__
from simulator.compiler.program import Program
from simulator.engine.queue import Queue
from simulator.errors import BadInput
from simulator.files import Place, path_of
from simulator.games.game import Game
from simulator.games.house_rules import house_rules
from simulator.games.options import Layer, Options
from simulator.games.probing import examine
from simulator.games.registry import find_game
from simulator.players.parameters import DEFAULT
from simulator.reports import Content, Part, Result
from simulator.running import log
from simulator.running.executor import Executor
from simulator.running.job import Job
from simulator.running.recorder import Recorder
from simulator.running.worker import run
from simulator.studies.advise.report import unproven
from simulator.studies.advise.review import METHOD, review_of
from simulator.studies.advise.valuation import Adviser
from simulator.studies.core import commands, inputs
from simulator.studies.core.outcomes import TERMS
from simulator.studies.core.profile import profile_of
from simulator.studies.core.setting import Keywords, Setting, Strategies, Strategy, read
from simulator.studies.core.wording import experts_in_words
from simulator.studies.replay import narration
from simulator.studies.replay.inference import game_of, infer
from simulator.studies.replay.lines import Contest, read_log, replay_all
from simulator.studies.replay.narration import Narration, Replayed
from simulator.studies.run import lineup

MOST_HANDS = 1000
UNKNOWN_RULES = (
    "The log does not state its rules, and {} would score it otherwise, so only its own figures "
    "are shown. For the score trick by trick, give the run's --rules or --rule."
)


def replay(
    game: str | None = None,
    strategy: Strategy = DEFAULT,
    against: Strategies = DEFAULT,
    *,
    index: int | str | None = None,
    seating: int | str = 0,
    hand: int | str | None = None,
    from_log: Place | None = None,
    review: bool = False,
    **settings: Unpack[Keywords],
) -> Result:
    """Play deal number `index` of the run with these settings, as `simulate replay` does.

    In a rubber or match, `hand` picks one hand, from 0; otherwise all are shown. With `from_log`,
    the deal and its moves are read from that log, and only the game, unit and rules matter.
    With `review`, it opens with the moves that cost most.
    """
    if index is not None:
        index = inputs.whole_number("The index", index, 0, inputs.MOST_DEALS - 1)
    only = None if hand is None else inputs.whole_number("The hand", hand, 0, 10**8)
    if from_log is not None:
        return Result(_from_log(from_log, game, index, seating, only, review, settings))
    if index is None:
        raise BadInput("Name a deal with --index, or a log with --from.")
    setting = read(Executor(inputs.workers(None)), game or "treason", 1, **settings)
    studied, *others = setting.players([strategy], against)
    job = setting.job(studied, others)
    seating = inputs.whole_number("The seating", seating, 0, len(job.lineup.seatings) - 1)
    record = lineup.record(setting, "replay", job)
    del record["n"]
    hands = _chosen(job.game, job.options, job.unit, _play(job, index, seating), only)
    where = {"index": index, "seating": seating, "hand": only}
    content = _content(
        job.game,
        [(setting.profile.narrate or narration.narrate)(each) for each in hands],
        setting.in_words(job.lineup.names[0]) | experts_in_words(record),
        record | where,
        lineup.command(setting, job, "replay", where | {"review": review}),
    )
    return Result(_reviewed(content, setting, hands) if review else content)


def _reviewed(content: Content, setting: Setting, hands: list[Replayed]) -> Content:
    adviser = Adviser.among_experts(setting)
    part, table = review_of(adviser, [x.board for x in hands], hands[0].names)
    return replace(
        content,
        parts=[part, *content.parts],
        tables=[table, *content.tables],
        setup=content.setup | {"Review": METHOD},
        cautions=unproven(adviser.expert),
        terms=TERMS,
    )


def _play(job: Job, index: int, seating: int) -> Contest:
    queue, recorder = Queue(job.lineup.seatings), Recorder(job.game.layout, everything=True)
    steps = [queue.refill(), *job.hand_steps(), recorder.step]
    program = Program(job.game.layout, steps, queue.progress)
    queue.load_one(index, seating, program.block)  # type: ignore[arg-type]
    run(program, job)
    return [json.loads(line) for line in log.lines(job, recorder.take()).splitlines()]


def _from_log(
    place: Place,
    name: str | None,
    index: int | None,
    seating: int | str,
    only: int | None,
    review: bool,
    settings: Keywords,
) -> Content:
    seating = inputs.whole_number("The seating", seating, 0, 1000)
    contest, sample = read_log(path_of(place), index, seating)
    game, implied = find_game(name) if name else (game_of(contest[0]), Layer({}))
    rules, rule, unit = settings.get("rules"), settings.get("rule"), settings.get("unit")
    house = Layer({}) if rules is None else house_rules(rules, game)
    given = [implied, house, Layer(inputs.rule_settings(rule))]
    examine(game, game.options.read(*given))
    found = infer(game, given, [game.unit(unit)] if unit else [*game.units], contest, sample)
    hands = _chosen(game, found.options, found.unit, contest, only)
    if review and not found.fits:
        raise BadInput(f"A review needs the rules of {place}. Give the run's --rules or --rule.")

    def as_logged(hand: Replayed) -> Narration:
        line = next(each for each in contest if each["hand"] == hand.board.state.hand_number)
        figures = [
            f"{key} {json.dumps(line[key])[1:-1]}" for key in ("points", "scores") if key in line
        ]
        outcome = f"Hand {line['hand']}: the log has {'; '.join(figures) or 'no score'}."
        return Narration(narration.moves_only(hand), outcome)

    narrate = (profile_of(game).narrate or narration.narrate) if found.fits else as_logged
    idle = found.options.unused_in(found.unit)
    texts = (each for each in found.options.as_texts() if each.partition("=")[0] not in idle)
    assumed = f"{', '.join(texts)}. The log does not state them, but they fit it"
    tried = "those given" if any(layer.settings for layer in given) else "the usual ones"
    where = {"index": contest[0]["index"], "seating": seating, "hand": only}
    record = {"version": __version__, "study": "replay", "game": game.name, "from_log": str(place)}
    record_rules = found.options.model_dump(warnings=False) if found.fits else None
    options = {
        "game": name,
        "unit": unit,
        "rules": rules,
        "rule": rule,
        "from_log": str(place),
        "review": review,
    }
    content = _content(
        game,
        [narrate(each) for each in hands],
        {"Log": str(place), "Rules": assumed if found.fits else UNKNOWN_RULES.format(tried)},
        {**record, "unit": found.unit if found.fits else None, "rules": record_rules, **where},
        commands.command(
            "replay", {k: list(x) if type(x) is tuple else x for k, x in options.items()} | where
        ),
    )
    setting = Setting(game, found.options, found.unit, 0, 1, Executor(inputs.workers(None)))
    return _reviewed(content, setting, hands) if review else content


def _chosen(
    game: Game, options: Options, unit: str, contest: Contest, only: int | None
) -> list[Replayed]:
    numbers = [line["hand"] for line in contest]
    if only is None and len(contest) > MOST_HANDS:
        raise BadInput(f"That has over {MOST_HANDS} hands. Choose one with --hand.")
    if only is not None and only not in numbers:
        raise BadInput(f"There is no hand {only}: that {unit} ended with hand {numbers[-1]}.")
    hands = replay_all(game, options, unit, contest)
    return (
        list(hands)
        if only is None
        else [next(x for x in hands if x.board.state.hand_number == only)]
    )


def _content(
    game: Game, hands: list[Narration], setup: dict[str, str], record: dict[str, Any], command: str
) -> Content:
    return Content(
        title=f"{game.name.capitalize()}: deal {record['index']}, seating {record['seating']}",
        setup=setup,
        settings=record,
        hands=len(hands),
        tables=[table for hand in hands for table in hand.tables],
        parts=[Part("", [hand.outcome], tables=hand.tables) for hand in hands],
        charts=[],
        command=command,
    )
