"""Nothing that is given is dropped or swapped, and a hint is never far-fetched."""

import json
from pathlib import Path

import pytest

import simulator
from simulator import BadInput, strategy, tactic
from simulator.cards import highest, lowest
from simulator.catalog.treason import TREASON
from simulator.catalog.troika import TROIKA
from simulator.cli import simulate
from simulator.errors import did_you_mean
from simulator.games.options import Layer
from simulator.players import spec
from simulator.players.player import player
from simulator.studies.balance import aims, variants
from simulator.studies.balance.figures import figures_for
from simulator.testing import plays

MINUS = "\N{MINUS SIGN}"
TWO_CASES = """
from simulator import strategy
from simulator.cards import highest, lowest

@strategy("treason")
def mine(view):
    return lowest(view.legal)

@strategy("treason")
def Mine(view):
    return highest(view.legal)

@strategy("treason")
def Both(view, k: int = 0, K: int = 0):
    return highest(view.legal) if K > k else lowest(view.legal)

def rule(trick):
    return (1,)

def Rule(trick):
    return (2,)
"""


def losing(tricks):
    def rule(trick):
        own = trick.tricks[0]
        return (max(own - tricks, 0) if trick.cards & trick.treason else own + 1,)

    return rule


def high_until(trick):
    @strategy("treason", compiled=False)
    def high(view):
        return highest(view.legal) if view.trick < trick else lowest(view.legal)

    return high


def planned(vary=(), study=None, rules=None, game=None):
    return variants.plan(game, vary, study, rules, None).variants


@pytest.mark.parametrize("name", simulate.commands)
def test_no_command_drops_a_repeated_option(name, command):
    single = [x.opts[0] for x in simulate.commands[name].params if not (x.multiple or x.is_flag)]
    assert "--game" in single
    for option in single:
        status, _, err = command(name, option, "1", option, "2")
        assert status == 2
        assert f"{option} is given 2 times" in err


def test_repeated_holdings_all_count(command):
    holdings = "--holding", "5H 3S", "--holding", "♥A K", "--holding", "clubs=2\N{EN DASH}3"
    out = command("--game", "troika", *holdings, "-n", 1, "--format", "json")[1]
    assert json.loads(out)["settings"]["holding"] == "AH KH 5H 3S clubs=2..3"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--rule players=4 --rule players=5", "players is set twice, to 4 and 5"),
        ("--game troika --rule bid_out=45 --rule defender_cap=47", "defender_cap is set twice"),
        ("--strategy kirby:until=1,UNTIL=2", "sets until twice"),
        ("--strategy kirby:until=[1..3,2]", "has 2 twice"),
        ("--holding QS --holding SQ", "names QS twice"),
        ("--rule max_hands=1.000", "max_hands cannot be '1.000'"),
        ("balance --game troika --vary defender_cap=45,1,000", "1,000 in --vary"),
        ("--game three-spot", "Write --game troika"),
        ("--game saskatchewan", "Write --game troika --rules saskatchewan"),
        ("--rule min_bid=7", "min_bid is a rule of troika"),
        ("--game troika --rule max_bid=10", "Unknown rule 'max_bid'. Choose from: min_bid, dealer"),
    ],
)
def test_a_refusal_names_its_cause(words, complaint, command):
    status, _, err = command(*words.split())
    assert status == 2
    assert complaint in err


def test_only_a_likely_misspelling_gets_a_hint():
    rules = [*TROIKA.options.model_fields, *TREASON.options.model_fields]
    for word in "max_bid", "min_hands", "widow", "seven_value", "max_players", "value", "hands":
        assert did_you_mean(word, rules) == ""
    for word, meant in ("MinBid", "min_bid"), ("loosing_score", "losing_score"), ("tie", "ties"):
        assert did_you_mean(word, rules) == f" Did you mean {meant!r}?"


def test_the_exact_name_wins_and_an_inexact_one_must_be_alone():
    Path("my.py").write_text(TWO_CASES)
    assert [plays(f"my.py:{name}", "2C AC") for name in ("mine", "Mine")] == ["2C", "AC"]
    assert [plays(f"my.py:both:{key}=1", "2C AC") for key in "kK"] == ["2C", "AC"]
    with pytest.raises(BadInput, match="'MINE' could mean mine or Mine"):
        plays("my.py:MINE", "2C AC")
    own = [x.options.own_rules["trick_rule"] for x in planned("trick_rule=my.py:rule,my.py:Rule")]
    assert [each.function(None) for each in own] == [(1,), (2,)]
    with pytest.raises(BadInput, match="'RULE' could mean rule or Rule"):
        planned("trick_rule=none,my.py:RULE")


def test_trick_rules_of_one_name_are_all_played():
    vary = {"trick_rule": ["none", losing(1), losing(2), losing(5)]}
    settings = simulator.balance(vary=vary, strategy="whist", n=100, jobs=1).settings
    names = [f"rule(tricks={tricks})" for tricks in (1, 2, 5)]
    assert {label: x["trick_rule"] for label, x in settings["variants"].items()} == {
        f"trick_rule={name}": name for name in ("none", *names)
    }
    assert len({settings["digests"][name] for name in names}) == 3


def test_namesakes_with_no_values_to_show_are_numbered():
    houses = [{"trick_rule": lambda trick: (1,)}, {"trick_rule": lambda trick: (2,)}]
    assert [x.options.own_rules["trick_rule"].name for x in planned(rules=houses)] == [
        "<lambda>",
        "<lambda>#2",
    ]
    assert [x.label for x in planned("penalty=all,3,all")] == [
        "penalty=all",
        "penalty=3",
        "penalty=all#2",
    ]


def test_entrants_of_one_name_all_play():
    result = simulator.tournament(strategy=[high_until(0), high_until(17)], n=20, jobs=1)
    assert result.settings["strategy"] == ["high(trick=0)", "high(trick=17)"]
    assert len(set(result.settings["digests"].values())) == 2


def test_tactics_bases_and_fields_of_one_name_all_play():
    def shedding(cards):
        return tactic("treason", compiled=False)(lambda view: view.legal & cards)

    players = {"base": high_until(0), "against": high_until(17)}
    settings = simulator.tactics(strategy=[shedding(1), shedding(2)], **players, n=4).settings
    assert settings["strategy"] == ["<lambda>(cards=1)", "<lambda>(cards=2)"]
    assert len(set(settings["digests"].values())) == 4


def test_a_typeset_minus_sign_works_wherever_a_number_does():
    assert TROIKA.options.read(Layer({"losing_score": f"{MINUS}52"})).losing_score == -52
    assert player(f"steady:boldness={MINUS}0.5", TROIKA).name == "steady:boldness=-0.5"
    choices = spec.expand(f"steady:boldness=[{MINUS}2..{MINUS}1,{MINUS}0.5]")
    assert [each.values[0][1] for each in choices] == ["-2", "-1", "-0.5"]
    varied = planned(f"three_value={MINUS}3..{MINUS}2,{MINUS}5", game="troika")
    assert [each.options.three_value for each in varied] == [-3, -2, -5]
    assert aims.read(f"kirby over {MINUS}2", figures_for(TREASON, "rubber", 0)).limit == -0.02


@pytest.mark.parametrize(
    "written", ["Q+KS", "queens + king of spades", "♠K+q", "QC QD QH QS KS", ["Q", "KS"]]
)
def test_treason_cards_are_read_as_any_others(written):
    assert TREASON.options.read(Layer({"treason_cards": written})).treason_cards == "Q+KS"


def test_a_study_keeps_its_labels_as_they_were_written():
    label = f"Moitié #2 \u201csoft\u201d {MINUS}1"
    text = f'[variants.\u201cAs it is\u201d]\n[variants."{label}"]  # Tom\'s.\npenalty = half'
    Path("study.toml").write_text(text, "utf-8")
    assert [each.label for each in planned(study="study.toml")] == ["As it is", label]


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        ('[variants.a]\n[variants."Moitié"]'.encode("cp1252"), "Line 2 .* not UTF-8.*Windows-1252"),
        (b"[variants.a]\n[variants.b]\n[Variants.c]", "variants is set twice"),
        (b"game = troika\n[variants.a]\npreset = kaiser\nPreset = x", "preset is set twice"),
    ],
)
def test_a_study_that_would_be_misread_is_refused(saved, complaint):
    Path("study.toml").write_bytes(saved)
    with pytest.raises(BadInput, match=complaint):
        planned(study="study.toml")
