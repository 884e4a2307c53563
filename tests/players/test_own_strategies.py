"""Strategies from outside: their faults stop the run, and their edits take effect."""

import json
import os
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

import simulator
from simulator import BadInput, StrategyFault, strategy
from simulator.cards import highest, lowest


def write(body, before="", decorator='@strategy("treason")', path="my.py"):
    Path(path).write_text(
        f"from simulator import strategy, tactic\nfrom simulator.cards import *\n{before}\n"
        f"{decorator}\ndef mine(view, level: int = 3):\n{textwrap.indent(body, '    ')}\n"
    )
    return f"{path}:mine"


@pytest.mark.parametrize("compiled", [True, False])
def test_an_illegal_card_stops_the_run_and_is_named_with_its_deal(compiled, command, logged):
    _, log = logged(n=60)
    # The first deal in which seat 0 lacks the ace of spades, having the other three.
    line = next(x for x in log if {c for c in x["cards"][0] if c[0] == "A"} == {"AC", "AD", "AH"})
    spec = write(
        "if view.trick == view.seat == 0 and view.hand & ACES == ACES & ~SPADES:\n"
        "    return ACES & SPADES\n"
        "return lowest(view.legal)",
        decorator=f'@strategy("treason", compiled={compiled})',
    )
    status, out, err = command("--strategy", spec, "-n", 60, "--jobs", 1)
    assert (status, out) == (1, "")
    assert f"Strategy my.py:mine played the illegal card AS in deal {line['index']} " in err
    assert not Path("results").exists()


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("return lowest(view.hand)", "played the illegal card"),
        ("return view.legal", "returned several cards"),
        ("return lowest(view.legal & QUEENS)", "returned no card"),
        ("return -1", "returned -1, which is not a card"),
        ("if view.trick < 9:\n    return lowest(view.legal)", "returned None"),
        ("return lowest(view.legal) * (view.trick // view.trick)", "ZeroDivisionError"),
        ("return lowest(view.legal | SUITS[view.trick] & 0)", "IndexError"),
        ("return lowest(view.legal) * (math.sqrt(view.trick - 1) != 9)", "ValueError"),
        ("return lowest(view.legal) * (log(view.trick) != 9)", "ValueError"),
        ("return lowest(view.legal | (1 << view.trick - 1) & 0)", "negative shift"),
        ("return lowest(view.legal) * (2 ** (view.trick - 1) != 9)", "cannot get Python's answer"),
        ("return view.legal > 0", "returned True"),
    ],
)
def test_other_faults_stop_the_run(body, complaint):
    with pytest.raises(StrategyFault, match=f"my.py:mine .*{complaint}.* in deal"):
        simulator.run(strategy=write(body, "import math; from math import log"), n=50)


def test_an_exception_is_traced_to_the_user_s_line(command):
    spec = write("return QUEENS if 1 // view.trick else 0", decorator='@tactic("treason")')
    status, _, err = command("--strategy", spec, "-n", 10)
    assert status == 1
    assert 'File "my.py", line 6, in mine' in err
    assert "simulator" not in err


def test_a_strategy_is_judged_only_on_its_own_turns():
    # Under its tactic this player never sees a full choice of leads. The other seats do.
    spec = write(
        "return lowest(view.legal) // (count(view.legal) < 17)",
        before='@tactic("treason")\ndef top(view):\n    return highest(view.legal)',
    )
    result = simulator.run(strategy=f"my.py:top:base={spec}", n=200)
    assert result.hands == 600
    assert result.content.cautions[0].startswith("It cannot be compared with my.py:mine alone.")
    with pytest.raises(StrategyFault):
        simulator.run(strategy=spec, n=200)


@pytest.mark.parametrize(
    ("body", "before", "line", "why"),
    [
        ("return open('weights').read()", "", 6, "cannot use open"),
        ("print(view.legal)\nreturn lowest(view.legal)", "", 6, "cannot use print"),
        ("return lowest(view.leagl)", "", 6, "no field 'leagl'. Did you mean 'legal'?"),
        ("return view.history[0][1]", "", 6, "uncompiled"),
        ("return lowest(view.legal / 2)", "", 6, "& does not work on float"),
        ("return lowst(view.legal)", "", 6, "'lowst' is not defined"),
        ("return 'QS'", "", 4, "must return a card"),
        ("return card('1S')", "", 6, "'1S' is not a card"),
        ("return random.randrange(4)", "import random", 6, "would not follow the seed"),
        (
            "if view.table:\n    pick = 1\nreturn pick or lowest(view.legal)",
            "",
            8,
            "pick may have no",
        ),
        ("for c in view.legal:\n    return c", "", 6, "for card in each(cards)"),
        ("return down(3)", "def down(n): return down(n - 1)", 3, "calls itself"),
        ("return odd(view)", "def odd(view): return view.nothing", 3, "no field 'nothing'"),
    ],
)
def test_what_cannot_be_compiled_is_refused_with_its_line(body, before, line, why):
    for _ in range(2):
        with pytest.raises(BadInput) as caught:
            simulator.run(strategy=write(body, before), n=10, log="log.jsonl")
    first, second = str(caught.value).splitlines()
    assert first.startswith(f"Cannot compile my.py, line {line}: ")
    assert why in first
    assert "compiled=False" in second
    assert not Path("log.jsonl").exists()


ORDINARY = """
from __future__ import annotations
import dataclasses, math
import helper
from helper import worth
from simulator import best_card, built_in, cards, strategy

steady = built_in("treason", "steady")
WEIGHTS = [3, 1, 2, 0.5 > 1 or 4]

@dataclasses.dataclass
class Unused:
    field: int

@strategy("treason")
def mine(view, until: int = 9, chance: float = 0.25, greedy: bool = True):
    if view.legal & cards.card("QS") & ~view.beaters:
        return cards.card("QS")
    elif view.random < chance * math.sqrt(view.tricks_left):
        return steady(view)
    if view.trick >= until and greedy:
        return best_card(view, worth, 0.5)
    if ~int(view.leading) == -2 and view.hand >> 60 + view.trick == 0 and 2.0**-view.trick > 0.2:
        return cards.highest(view.legal)
    longest = 0
    for number, suit in enumerate(cards.SUITS):
        if cards.count(view.legal & suit) * WEIGHTS[number] > cards.count(longest):
            longest = view.legal & suit
    for card in cards.each(longest):
        if card & view.beaters:
            return card
    options = [card for card in cards.each(view.legal)]
    return options[helper.PLACE % len(options)]
"""
HELPER = """
from simulator.cards import count
PLACE = 1
def worth(view, card, weight):
    return count(card - 1) // 4 * weight - 3 * (card & view.trumps != 0)
"""


def test_ordinary_python_compiles_and_plays_as_it_does_interpreted(logged):
    Path("mine").mkdir()
    Path("mine/strategies.py").write_text(ORDINARY)
    Path("mine/helper.py").write_text(HELPER)
    settings = {
        "strategy": "mine/strategies.py:mine:chance=0.1,until=5",
        "against": "kirby",
        "n": 60,
    }
    fast, slow = logged(**settings), logged(**settings, interpret=True)
    assert fast[1] == slow[1]
    assert fast[0].to_json() == slow[0].to_json()
    assert "helper" not in sys.modules


@pytest.mark.filterwarnings("ignore:Bitwise inversion")
def test_inverting_a_bool_gives_what_python_gives(logged):
    spec = write("return highest(view.legal) if ~view.leading else lowest(view.legal)")
    assert all(
        x["plays"][0] == x["cards"][0][-1] for x in logged(strategy=spec, against=spec, n=9)[1]
    )


def test_a_strategy_cannot_end_the_run_quietly():
    spec = write("raise SystemExit", decorator='@strategy("treason", compiled=False)')
    with pytest.raises(StrategyFault, match="raised SystemExit"):
        simulator.run(strategy=spec, n=5, jobs=1)


def test_best_card_takes_the_highest_score_and_the_lowest_of_equals(logged):
    before = "from simulator import best_card\ndef score(view, card): return card & ~HEARTS != 0"
    spec = write("return best_card(view, score)", before)
    plain = write("return lowest(view.legal & ~HEARTS or view.legal)", path="plain.py")
    scored, expected = (logged(strategy=x, against=x, n=50)[1] for x in (spec, plain))
    assert [line["plays"] for line in scored] == [line["plays"] for line in expected]


@pytest.mark.parametrize(("compiled", "jobs"), [(True, 1), (False, 2)])
def test_an_edit_to_a_module_beside_the_file_takes_effect(compiled, jobs, logged):
    decorator = f'@strategy("treason", compiled={compiled})'
    spec = write("return helper.pick(view.legal)", "from lib import helper", decorator)
    Path("lib").mkdir()
    for pick, place in ("lowest ", 0), ("highest", -1):  # The same size, and in the same second.
        Path("lib/helper.py").write_text(f"from simulator.cards import {pick} as pick")
        _, log = logged(strategy=spec, against=spec, n=20, jobs=jobs)
        assert all(line["plays"][0] == line["cards"][0][place] for line in log)


def test_a_notebook_s_cells_can_be_run_again(logged):
    notebook = {}

    def cell(source):
        exec(compile(source, "<cell>", "exec"), notebook)
        return logged(strategy=notebook["mine"], against=notebook["mine"], n=20)[1][0]

    first = cell(
        "from simulator import strategy\nfrom simulator.cards import *\nKEEP = 0\n"
        "def pick(cards): return lowest(cards & ~KEEP or cards)\n"
        "mine = strategy('treason')(lambda view: pick(view.legal))"
    )
    hand = first["cards"][0]
    assert first["plays"][0] == hand[0]
    assert cell(f"KEEP = card('{hand[0]}')")["plays"][0] == hand[1]
    assert cell("def pick(cards): return highest(cards)")["plays"][0] == hand[-1]


def test_an_uncompiled_strategy_can_use_a_library_and_still_repeat_exactly(process):
    before = "import pandas, scipy.stats\nMODEL = pandas.Series([1, 2])"
    body = (
        "return lowest(view.legal) if MODEL.iloc[0] else scipy.stats.ttest_1samp(pandas.read_csv)"
    )
    spec = write(body, before, '@strategy("treason", compiled=False)')
    one, two = (
        process("--strategy", spec, "-n", 9, "--jobs", n, "--format", "json") for n in (1, 2)
    )
    assert one.stdout == two.stdout != ""


def test_what_an_uncompiled_strategy_prints_stays_out_of_the_json(process):
    spec = write("print('thinking')\nreturn lowest(view.legal)")
    done = process("--strategy", spec, "--interpret", "-n", 2, "--jobs", 2, "--format", "json")
    assert json.loads(done.stdout)["hands"] == 6
    assert done.stderr.count("thinking") == 6 * 17


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_ends_a_strategy_that_loops_for_ever(jobs):
    spec = write("while view.players == 3:\n    pass\nreturn lowest(view.legal)")
    simulator.run(strategy=spec, rule="players=4", n=1)  # So that it is compiled already.
    words = sys.executable, "-m", "simulator", "--strategy", spec, "--jobs", jobs, "--log", "log"
    with subprocess.Popen(
        words, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as child:
        try:
            while child.poll() is None and not list(Path().glob("log.*")):
                time.sleep(0.05)
            time.sleep(1)
            child.send_signal(signal.SIGINT)
            assert child.wait(60) == 130
        finally:
            child.kill()


def test_an_edit_to_a_strategy_a_helper_or_a_constant_takes_effect(logged):
    def opening_leads(body, before):
        _, log = logged(strategy=write(body, before), n=20)
        return [(line["plays"][0], line["cards"][0]) for line in log if line["seating"] == 0]

    helper = "HIGH = {}\ndef pick(cards):\n    return {}(cards) if HIGH else lowest(cards)"
    for body, before, place in [
        ("return lowest(view.legal)", "", 0),
        ("return highest(view.legal)", "", -1),
        ("return pick(view.legal)", helper.format(True, "lowest"), 0),
        ("return pick(view.legal)", helper.format(True, "highest"), -1),
        ("return pick(view.legal)", helper.format(False, "highest"), 0),
    ]:
        assert all(lead == cards[place] for lead, cards in opening_leads(body, before))


def test_two_functions_with_one_name_are_two_players():
    def make(pick):
        return strategy("treason")(lambda view: pick(view.legal))

    table = simulator.run(strategy=make(highest), against=make(lowest), n=2000).tables["strategies"]
    assert list(table["strategy"]) == ["<lambda>", "<lambda>#2"]
    assert table["win_share"][0] != table["win_share"][1]


def test_a_file_called_strategies_does_not_hide_the_built_in_ones(process):
    spec = write("return lowest(view.legal)", path="strategies.py")
    done = process("--strategy", spec, "--against", "whist", "-n", 10, "--format", "csv")
    assert done.returncode == 0
    assert "strategies,strategies.py:mine," in done.stdout
    assert "strategies,whist," in done.stdout


@pytest.mark.parametrize(
    ("decision", "body", "complaint"),
    [
        (
            "bid",
            "return bid(5)",
            "chose the illegal bid 5 in deal .* The legal bids were pass 6 6NT",
        ),
        ("bid", "return PASS", "chose the illegal bid pass .*seat 3, in the auction"),
        ("bid", "return 7", "returned 7, which is not a bid"),
        ("trumps", "return 2", "returned 2, which is not a suit.* Write one as HEARTS"),
        ("trumps", "return HEARTS | CLUBS", "returned several suits, C H,"),
    ],
)
def test_an_illegal_bid_or_suit_stops_the_run(decision, body, complaint):
    spec = write(body, "from simulator.auction import *", f'@strategy("troika", "{decision}")')
    with pytest.raises(StrategyFault, match=complaint):
        simulator.run("troika", spec, spec, n=10, unit="hand")


def test_a_tactic_can_force_a_bid_or_a_suit(logged):
    before = "from simulator.auction import *"
    spec = write("return bid(level, True)", before, '@tactic("troika", "bid")')
    _, log = logged(game="troika", strategy=f"{spec}:level=9", unit="hand", n=50)
    assert {line["bids"][0] for line in log if line["seating"] == 0} == {"9NT"}
    spec = write("return DIAMONDS", decorator='@tactic("troika", "trumps")')
    _, log = logged(game="troika", strategy=spec, against=spec, unit="hand", n=50)
    assert {line["trumps"] for line in log} - {None} == {"D"}


@pytest.mark.parametrize("file", ["reports.py", "reports/__init__.py"])
def test_a_user_s_module_called_reports_works_beside_ours(file):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text("OWNER = 'the user'")
    Path("study.py").write_text(
        "import reports, simulator\nprint(reports.OWNER, simulator.run(n=9, out='report').hands)"
    )
    done = subprocess.run([sys.executable, "study.py"], capture_output=True, text=True, check=True)
    assert done.stdout == "the user 9\n"
    assert Path("report/report.html").exists()
