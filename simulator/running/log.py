"""The log: one line of JSON for each hand."""

from simulator.compiler.lanes import Columns
from simulator.engine.state import Hand
from simulator.games import notation
from simulator.running.job import Job


def lines(job: Job, hands: Columns[Hand]) -> bytes:
    names = job.lineup.names
    seated = [[names[each] for each in seating] for seating in job.lineup.seatings]
    fields = {
        "index": notation.numbers(hands["index"]),
        "seating": notation.numbers(hands["seating"]),
        "hand": notation.numbers(hands["hand_number"]),
        "dealer": notation.numbers(hands["dealer"]),
        "strategies": notation.picked(seated, hands["seating"]),
    }
    return notation.as_lines(fields | job.game.log_fields(job.options, job.unit, hands))
