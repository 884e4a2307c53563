"""The log: one line of JSON for each hand."""

import json

from simulator.compiler.lanes import Columns
from simulator.engine.state import Hand
from simulator.running.job import Job


def lines(job: Job, hands: Columns[Hand]) -> bytes:
    names = job.lineup.names
    seated = [json.dumps([names[each] for each in seating]) for seating in job.lineup.seatings]
    fields = {
        "index": hands["index"],
        "seating": hands["seating"],
        "hand": hands["hand_number"],
        "dealer": hands["dealer"],
        "strategies": [seated[seating] for seating in hands["seating"].tolist()],
        **job.game.log_fields(job.options, job.unit, hands),
    }
    line = "{" + ", ".join(f'"{key}": %s' for key in fields) + "}\n"
    values = [each if isinstance(each, list) else each.tolist() for each in fields.values()]
    return "".join([line % row for row in zip(*values, strict=True)]).encode()
