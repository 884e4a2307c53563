"""Formats finished hands for the log, as one line of JSON each."""

from simulator.compiler.lanes import Columns
from simulator.engine.state import State
from simulator.games import json_text
from simulator.running.job import Job


def lines(job: Job, states: Columns[State]) -> bytes:
    names = job.lineup.names
    seated = [[names[each] for each in seating] for seating in job.lineup.seatings]
    fields = {
        "index": json_text.numbers(states["index"]),
        "seating": json_text.numbers(states["seating"]),
        "hand": json_text.numbers(states["hand_number"]),
        "dealer": json_text.numbers(states["dealer"]),
        "strategies": json_text.picked(seated, states["seating"]),
    }
    return json_text.as_lines(fields | job.game.log_fields(job.options, job.unit, states))
