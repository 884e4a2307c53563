"""Every step of the engine does the same compiled as it does in Python."""

import copy
import inspect
import re
from pathlib import Path

import numpy as np
import pytest
from reference import own_rules

import simulator
from simulator.compiler import program
from simulator.compiler.arguments import in_python, is_scratch, leaves
from simulator.compiler.bits import is_compiled
from simulator.compiler.program import Program, pause
from simulator.engine.state import State


def with_own_arrays(argument):
    if isinstance(argument, tuple):
        items = map(with_own_arrays, argument)
        return type(argument)(*items) if hasattr(argument, "_fields") else tuple(items)
    return copy.copy(argument)


def all_written(block, arguments):
    scratch = [block.scratch(each).memory for each in leaves(arguments) if is_scratch(each)]
    return [block.memory, *scratch, *(x for x in leaves(arguments) if isinstance(x, np.ndarray))]


class Auditor:
    """Runs each step of every program in Python too, the first few times that it comes up."""

    def __init__(self, times):
        self.times, self.seen, self.different = times, {}, set()

    def around(self, step):
        expected = {}

        def before(block):
            key = step.function
            if self.seen.setdefault(key, 0) < self.times:
                self.seen[key] += 1
                twin, arguments = copy.deepcopy(block), with_own_arrays(step.arguments)
                for number, lane in enumerate(twin):
                    step.function(lane, *in_python(arguments, twin, number))
                expected["all"] = all_written(twin, arguments)

        def after(block):
            found = all_written(block, step.arguments)
            if not all(map(np.array_equal, expected.pop("all", []), found, strict=False)):
                self.different.add(step.function.__name__)

        is_checked = step.function and step.wanted
        return [pause(before), step, pause(after)] if is_checked else [step]

    @property
    def names(self):
        return {function.__name__ for function in self.seen}


@pytest.fixture
def auditor(monkeypatch):
    auditor, build = Auditor(times=20), Program.__init__

    def audited(self, layout, steps, *rest):
        build(self, layout, [each for step in steps for each in auditor.around(step)], *rest)

    monkeypatch.setattr(program.Program, "__init__", audited)
    return auditor


def passing_left(trick):
    own, left = trick.tricks[0], trick.tricks[1]
    return (0, left + own) if trick.cards & trick.treason else (own + 1, left)


def steps_named_in_the_engine():

    root = Path(inspect.getfile(simulator)).parent
    files = [*root.glob("engine/*.py"), *root.glob("games/**/*.py")]
    files.remove(root / "games/board.py")  # A board's own step is only ever run in Python.
    texts = (file.read_text("utf-8") for file in files)
    return {name for text in texts for name in re.findall(r"\bstep\((?:\w+\.)?([a-z_]+)[,)]", text)}


def test_every_step_agrees_with_its_python(auditor):
    def run(**settings):
        simulator.run(**{"n": 128, "jobs": 1} | settings)

    run(strategy="kirby", against=["random", "expert"])
    run(unit="match", n=3, rule={"players": 5, "turned_treason": "redeal", "ties": "last_trick"})
    run(holding="QS", n=40, rule={"trick_rule": passing_left})
    run(game="troika", strategy="expert", against="steady:play=random", rules="saskatchewan", n=64)
    exchanges = {"pass_cards": 1, "must_trump": True}
    treason = {"hand_size": 5, "dealer_swaps": True, "tricks_to_win": 5, **own_rules.TREASON}
    run(unit="rubber", n=20, rule=exchanges | treason)
    troika = {"kitty": True, "low_no_trump": "above", "kaiser_bid": True, **own_rules.TROIKA}
    run(game="troika", unit="hand", n=40, rule=exchanges | troika)
    assert auditor.different == set()
    assert steps_named_in_the_engine() - {"self"} <= auditor.names


def test_that_check_would_catch_a_step_that_differs(auditor):

    def two_faced(lane, remaining):
        lane.choice, remaining[0] = int(is_compiled()), 0
        return 0

    remaining = np.ones(1, np.int64)

    Program(State, [program.step(two_faced, remaining)], remaining).run()
    assert auditor.different == {"two_faced"}
