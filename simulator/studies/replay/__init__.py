"""One deal of a run, shown as a card player would read it."""

from typing import Any, Unpack

from simulator.compiler.lanes import Block, Columns
from simulator.compiler.program import Program, Step, pause
from simulator.engine.queue import Queue
from simulator.engine.tricks import offer_lead
from simulator.errors import BadInput
from simulator.players.parameters import DEFAULT
from simulator.reports import Content, Result
from simulator.running.executor import Executor
from simulator.running.job import Job
from simulator.running.worker import run
from simulator.studies import inputs
from simulator.studies.matchup import report
from simulator.studies.replay import treason, troika
from simulator.studies.replay.moments import Moments
from simulator.studies.setting import Keywords, Strategies, Strategy, read
from simulator.studies.wording import experts_in_words

NARRATORS = {"treason": treason.narrate, "troika": troika.narrate}
MOST_HANDS = 1000


def replay(
    game: str = "treason",
    strategy: Strategy = DEFAULT,
    against: Strategies = DEFAULT,
    *,
    index: int | str,
    seating: int | str = 0,
    hand: int | str | None = None,
    **settings: Unpack[Keywords],
) -> Result:
    """Play deal number `index` of the run with these settings, as `simulate replay` does.

    In a rubber or match, `hand` picks one hand, from 0; otherwise all are shown.
    """
    setting = read(Executor(inputs.workers(None)), game, 1, **settings)
    index = inputs.whole_number("The index", index, 0, inputs.MOST_DEALS - 1)
    only = None if hand is None else inputs.whole_number("The hand", hand, 0, 10**8)
    studied, *others = setting.players([strategy], against)
    job = setting.job(studied, others)
    seating = inputs.whole_number("The seating", seating, 0, len(job.lineup.seatings) - 1)
    record = report.record(setting, "replay", job)
    del record["n"]
    hands, played = _watch(job, index, seating, only)
    if not hands:
        raise BadInput(f"There is no hand {only}: that {job.unit} ended with hand {played - 1}.")
    names = [job.lineup.names[each] for each in job.lineup.seatings[seating]]
    stories = [NARRATORS[job.game.name](job, moments, names) for moments in hands]
    where = {"index": index, "seating": seating, "hand": only}
    content = Content(
        title=f"{job.game.name.capitalize()}: deal {index}, seating {seating}",
        setup=setting.in_words(job.lineup.names[0]) | experts_in_words(record),
        settings=record | where,
        hands=len(hands),
        tables=[table for story in stories for table in story.tables],
        findings=[story.outcome for story in stories],
        charts=[],
        command=report.command(setting, job, "replay", where),
    )
    return Result(content)


def _watch(job: Job, index: int, seating: int, only: int | None) -> tuple[list[Moments], int]:
    """The chosen hands as they stood before each trick and at the end, and how many were played."""
    hands: dict[int, Moments] = {}
    queue = Queue(job.lineup.seatings)

    def look(block: Block[Any]) -> None:
        number = int(block["hand_number"][0])
        if block["live"][0] and only in (None, number):
            if len(hands) > MOST_HANDS:
                raise BadInput(f"That has over {MOST_HANDS} hands. Choose one with --hand.")
            hands.setdefault(number, []).append(Columns(block.layout, block.memory[:, :1].copy()))
        played[0] = max(played[0], (number + 1) * int(block["live"][0]))

    played, steps = [0], list[Step]()
    for each in job.hand_steps():
        steps += [pause(look), each] if each.function is offer_lead else [each]
    program = Program(job.game.layout, [queue.refill(), *steps, pause(look)], queue.progress)
    queue.load_one(index, seating, program.block)  # type: ignore[arg-type]
    run(program, job)
    return list(hands.values()), played[0]
