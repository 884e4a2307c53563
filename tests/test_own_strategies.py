"""Strategies from outside: their faults stop the run, and their edits take effect."""

import textwrap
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
    ],
)
def test_other_faults_stop_the_run(body, complaint):
    with pytest.raises(StrategyFault, match=f"my.py:mine .*{complaint}.* in deal"):
        simulator.run(strategy=write(body), n=50)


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
    assert simulator.run(strategy=f"my.py:top:base={spec}", n=200).hands == 600
    with pytest.raises(StrategyFault):
        simulator.run(strategy=spec, n=200)


def test_what_cannot_be_compiled_is_refused_with_its_line():
    spec = write("return open('weights').read()")
    with pytest.raises(BadInput, match=r"(?s)my.py, line 6.*open.*compiled=False"):
        simulator.run(strategy=spec, n=10, log="log.jsonl")
    assert not Path("log.jsonl").exists()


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
