"""Compiled code gives what Python gives, or stops and names the line."""

import itertools
import math
import random
import re
from pathlib import Path

import pytest

import simulator
from simulator import BadInput, StrategyFault, wrap
from simulator.compiler import checked
from simulator.compiler.frontend import callable_from_python
from simulator.compiler.strictness import Disagreement
from simulator.testing import plays

pytestmark = pytest.mark.filterwarnings("ignore:Bitwise inversion")

EDGES = [2**n + step for n in (31, 32, 53, 62) for step in (-1, 0, 1)] + [2**63 - 1, 3037000500]
INTS = [*range(-3, 8), 20, 21, 63, 64, 65, *EDGES, *(-each for each in EDGES), -(2**63)]
FLOATS = [0.0, 0.1, 0.5, -1.5, 2.5, 3.0, 1e-300, 2.0**53, 2.0**63, -1e19, 1e300, math.inf]
# By name, or Python would work some expressions out beforehand.
CONSTANTS = {f"K{number}": value for number, value in enumerate(INTS + FLOATS)}

# What can be done, by whether it needs ints and whether it gives one.
ON_INTS = [
    *(f"{{}} {each} {{}}" for each in ("+", "-", "*", "//", "%", "&", "|", "^", ">>")),
    *("{} << {} % 70", "{} ** ({} % 66 - 1)", "-{}", "~{}", "abs({} + 0)", "divmod({}, {})[0]"),
    *("min({}, {})", "{} and {}", "{} or {}", "sum(({} + 0, {} + 0))", "math.gcd({}, {})"),
    *("wrap({} * {})", "wrap({} * 0x9E3779B97F4A7C15 + {})", "{} * {} & 0xFFFF", "round({})"),
    *("math.comb({} % 70, {} % 70)", "math.perm({} % 30, {} % 30)", "math.factorial({} % 24)"),
]
TO_INTS = [
    *("int({})", "round({})", "math.floor({})", "math.ceil({})", "math.trunc({})"),
    *("{} < {}", "{} == {}", "not {}"),
]
ON_NUMBERS = [
    *(f"{{}} {each} {{}}" for each in ("+", "-", "*", "/", "//", "%")),
    *(
        "abs({} + 0) ** 2",
        "(abs({} + 0) + 0.5) ** ({} % 9 - 4)",
        "-{}",
        "max({}, {})",
        "float({} + 0)",
    ),
    *("{} if {} else {}", "math.sqrt({})", "math.log({})", "math.exp({})", "math.tanh({})"),
]


def expression(chance, depth, whole):
    if depth == 0:
        constant = chance.choice([key for key, x in CONSTANTS.items() if whole == (type(x) is int)])
        return chance.choice(["a", "b", "c", constant] + ["x", "x"] * (not whole))
    form = chance.choice(ON_INTS + TO_INTS if whole else ON_NUMBERS)
    parts = [
        expression(chance, chance.randrange(depth), form in ON_INTS or chance.random() < 0.4)
        for _ in range(form.count("{}"))
    ]
    return f"({form.format(*parts)})"


def function_of(expressions):
    """Its argument `line` picks the expression, so that all are compiled at once."""
    branches = [f"    if line == {n + 2}: return {x}" for n, x in enumerate(expressions)]
    names = {"math": math, "wrap": wrap, **CONSTANTS}
    source = "\n".join(["def mine(line, a, b, c, x):", *branches, "    raise KeyError"])
    exec(compile(source, "made.py", "exec"), names)
    return names["mine"]


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except Disagreement as stop:
        return stop
    except ArithmeticError, TypeError, ValueError:
        return "raises"


def differences(expressions, chance):
    """Where the two ways differ without a word; and the share of calls that were answered."""
    function, wrong, answered = function_of(expressions), [], []
    compiled = callable_from_python(function, 0, 0, 0, False, 0.0)
    for (line, text), turn in itertools.product(enumerate(expressions, start=2), range(120)):
        a, b = (chance.choice(INTS if turn % 3 else INTS[:11]) for _ in range(2))
        arguments = line, a, b, chance.random() < 0.5, chance.choice(FLOATS)
        ours, expected = outcome(compiled, *arguments), outcome(function, *arguments)
        if isinstance(ours, Disagreement):
            assert str(ours).startswith(f"made.py, line {line}: ")
        elif ours != expected and (ours == ours or expected == expected):  # NaN equals nothing.
            wrong.append((text, arguments, ours, expected))
        answered.append(not isinstance(ours, Disagreement))
    return wrong, sum(answered) / len(answered)


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_made_up_arithmetic_agrees_with_python_or_stops(seed, whole):
    chance = random.Random(seed)
    wrong, answered = differences([expression(chance, 3, whole) for _ in range(40)], chance)
    assert wrong == []
    assert answered > 0.6


def test_that_check_would_catch_an_unchecked_operation(monkeypatch):
    monkeypatch.setattr(checked, "ON_INTS", {})
    assert differences(["a + b"], random.Random(0))[0]


def write(body, before="", decorator="strategy"):
    lines = "\n".join(f"    {line}" for line in body.splitlines())
    Path("my.py").write_text(
        "import math, numpy as np; from simulator import *; from simulator.cards import *\n"
        "def high_if(view, test): return highest(view.legal) if test else lowest(view.legal)\n"
        f"{before}\n@{decorator}('treason')\ndef mine(view):\n{lines}\n"
    )
    return "my.py:mine"


@pytest.mark.parametrize("seed", range(3))
def test_made_up_strategies_play_the_same_cards_both_ways(seed, logged):
    """Here the checks are vectorised. Only expressions that need not stop are kept."""
    chance, kept = random.Random(seed), []
    cases = list(itertools.product(range(17), range(1, 18), [False, True], [0.25, 3.0]))
    expressions = [expression(chance, 3, True) for _ in range(30)]
    compiled = callable_from_python(function_of(expressions), 0, 0, 0, False, 0.0)
    for line, text in enumerate(expressions, start=2):
        answers = {outcome(compiled, line, *case) for case in cases}
        kept += [text] if len(answers) > 1 and all(type(x) is int for x in answers) else []
    assert len(kept) > 3
    spec = write(
        "a, b, c, x = view.trick, count(view.legal), view.last, 3.0 if view.seat else 0.25\n"
        f"return any_card(view.legal, wrap(({' ^ '.join(kept)}) * 0x9E3779B97F4A7C15) >> 32)",
        f"globals().update({CONSTANTS}); ".replace("inf", "math.inf"),
    )
    assert logged(strategy=spec, n=30)[1] == logged(strategy=spec, n=30, interpret=True)[1]


FACTORIAL = (
    "def factorial(n):\n    total = 1\n    for k in range(2, n + 1): total *= k\n    return total"
)


@pytest.mark.parametrize(
    ("body", "before", "line", "advice"),
    [
        ("return high_if(view, factorial(count(view.unseen)) > 9)", FACTORIAL, 5, "64 bits"),
        ("return high_if(view, view.noise * 0x5851F42D4C957F2D >> 63 & 1)", "", 6, "wrap"),
        ("return high_if(view, int(10.0 ** (10 + view.trick)) > 0)", "", 6, "64 bits"),
        ("return high_if(view, 2 ** (view.trick - 1) > 9)", "", 6, "2.0 ** x"),
        ("return high_if(view, math.factorial(count(view.unseen)) > 9)", "", 6, "64 bits"),
        ("return best_card(view, lambda view, card: card * card)", "", 6, "64 bits"),
        ("x = 0.5 if view.last else 3\nreturn high_if(view, x * 3**34 % 2)", "", 7, "float(x)"),
        (
            "pick = expert(view, weights, 1.0)\nreturn pick * pick // pick",
            "expert = built_in('treason', 'expert')",
            7,
            "64 bits",
        ),
    ],
)
def test_a_run_stops_where_64_bits_will_not_do(body, before, line, advice, command):
    spec = write(body, before)
    if "weights" in body:
        Path("my.py").write_text(
            Path("my.py").read_text().replace("(view):", "(view, weights: Weights):")
        )
    status, out, err = command("--strategy", spec, "-n", 300, "--jobs", 2)
    assert (status, out) == (1, "")
    assert re.search(f"At my.py, line {line}: .*{re.escape(advice)}", err)


def test_a_trick_rule_stops_too():
    Path("my.py").write_text("def mine(trick):\n    return (trick.cards**3 % 7,)")
    with pytest.raises(StrategyFault, match=r"At my\.py, line 2: "):
        simulator.run(rule="trick_rule=my.py:mine", n=10)


@pytest.mark.parametrize(
    ("test", "before", "why"),
    [
        ("(view.leading and view.trick) is False", "", "False from 0"),
        ("BYTES[view.trick] * 100 > 150", "BYTES = np.arange(17, dtype=np.uint8)", "of uint8"),
        ("list(set(each(view.legal)))[0]", "", "a Python set"),
        ("(ODDS[0] > view.trick) + (ODDS[1] > 1)", "ODDS = np.ones(2)", "True and False"),
        ("~(ODDS[0] > view.trick)", "ODDS = np.ones(2)", "True and False"),
        ("isinstance(view.trick, int)", "", "cannot use isinstance"),
        ("f'{view.trick}' == '1'", "", "text"),
        ("{0: 1, 1: 0.5}[view.seat & 1]", "", "a dict"),
        ("WORTH[view.seat & 1]", "WORTH = {0: 1, 1: 0.5}", "a dict"),
        ("max(each(view.legal), key=lambda x: x & ACES)", "", "best_card"),
        ("sorted(each(view.legal), key=count)[0]", "", "best_card"),
        ("view.noise & 0xFFFFFFFFFFFFFFFF", "", "simulator.wrap"),
        ("round(view.random, 2)", "", "round(100 * x) / 100"),
        ("np.abs(view.trick)", "", "cannot use absolute"),
        ("math.hypot(view.trick, 1)", "", "cannot use hypot"),
    ],
)
def test_what_cannot_be_checked_is_refused(test, before, why):
    with pytest.raises(BadInput, match=f"Cannot compile my.py, line 6: .*{re.escape(why)}"):
        simulator.run(strategy=write(f"return high_if(view, {test})", before), n=10)


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("sizes = [1, 2]; sizes[view.seat & 1] = 0.5\nreturn high_if(view, sizes[0])", "cut down"),
        ("sizes = [0]; sizes += [view.trick / 20]\nreturn high_if(view, sizes[1])", "cut down"),
        ("try: return 1 // view.trick\nexcept Exception: return 1", "try"),
    ],
)
def test_nothing_is_cut_down_or_caught_quietly(body, why):
    with pytest.raises(BadInput, match=f"Cannot compile my.py, line [67]: .*{why}"):
        simulator.run(strategy=write(body), n=10)


HELPERS = """
def scaled(number, *, by=3): return number * by
def float_factorial(n):
    total = 1.0
    for k in range(2, n + 1): total *= k
    return total
"""
ORDINARY = """\
out = count(view.unseen)
state = wrap(view.noise * 6364136223846793005 + 0xDA3E39CB94B95BDB)
odds = math.comb(out - out // 9, out // 2) / math.comb(out, out // 2)
same = float_factorial(out) * float_factorial(3) / float_factorial(out + 1)
fourth = view.tricks[3] if view.players > 3 else min(view.tricks) - view.tricks[-1]
mean = sum([0.1 * count(view.hand & suit) for suit in SUITS]) + math.factorial(view.seat)
worst = (-math.inf if view.last else 0) + view.trick + ((-1e18 if view.leading else 1) - out)
fourth += (worst < 0) + (view.trick in {1, 2}) + (0.5 in [0, view.seat])
fourth += (-1) ** (view.noise & 255)
fourth += max(*view.tricks) + max(map(count, view.voids)) + sum(view.tricks[3:])
mixed = scaled(fourth) + scaled(state >> 60, by=2) + int(1e9 * (odds + same + mean))
return any_card(view.legal, mixed * 2654435761 & 0xFFFFFFFF)"""


@pytest.mark.parametrize("players", [3, 4])
def test_odds_hashes_and_tuples_by_seat_compile(players, logged):
    settings = {"strategy": write(ORDINARY, HELPERS), "n": 20, "rule": {"players": players}}
    assert logged(**settings)[1] == logged(**settings, interpret=True)[1]


def test_a_tactic_may_return_false_for_nothing(logged):
    spec = write("return view.leading and view.legal & QUEENS", decorator="tactic")
    assert logged(strategy=spec, n=20)[1] == logged(strategy=spec, n=20, interpret=True)[1]


def test_best_card_scores_every_card_of_a_position():
    spec = write("return best_card(view, lambda view, card: card)")
    assert plays(spec, "2C 3C 4C AS", trick=15) == "AS"
