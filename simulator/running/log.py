"""The log: one line of JSON for each hand."""

import json

import numpy as np

from simulator.compiler.lanes import Block, Columns, Words
from simulator.engine.state import Hand
from simulator.running.job import Job


class Recorder:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._finished: list[Words] = []

    def keep(self, block: Block[Hand]) -> None:
        self._finished.append(block.memory[:, block["live"] != 0])

    def take_lines(self) -> bytes:
        """The hands kept since the last call, in order of deal, seating and hand."""
        job = self._job
        hands = Columns(job.game.layout, np.concatenate(self._finished, axis=1))
        self._finished = []
        order = np.lexsort([hands["hand_number"], hands["seating"], hands["index"]])
        hands.memory = hands.memory[:, order]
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
