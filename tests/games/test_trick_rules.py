"""A designer's own scoring of a trick."""

from pathlib import Path

import pytest
from reference.logs import takers

import simulator
from simulator import BadInput, StrategyFault
from simulator.cards import JACKS, count
from simulator.games.options import Layer
from simulator.games.probing import examine
from simulator.games.registry import game_named


def pass_left(trick):
    own, left = trick.tricks[0], trick.tricks[1]
    if trick.cards & trick.treason:
        return 0, left + own
    return own + 1, left


def as_usual(trick):
    return trick.usual


def jacks_only(trick):
    return (trick.tricks[0] + count(trick.cards & JACKS),)


def last_trick_steals(trick):
    return trick.usual[0] + 2 * (trick.number == 7), trick.usual[1] - (trick.number == 7)


@pytest.mark.parametrize("players", [3, 5])
def test_tricks_are_passed_to_the_left(players, logged):
    result, log = logged(
        strategy="random", n=60, rule={"trick_rule": pass_left, "players": players}
    )
    for line in log:
        held = [0] * players
        for taker, trick in takers(line, 0, players):
            if any(card[0] == "Q" for card in trick):
                held[(taker + 1) % players] += held[taker]
                held[taker] = 0
            else:
                held[taker] += 1
        assert line["points"] == held
    assert result.settings["rules"]["trick_rule"] == "pass_left"


def test_troika_s_points_can_be_changed(logged):
    rule = {"trick_rule": last_trick_steals, "all_pass": "pass_out"}
    _, log = logged(simulator.bids, n=5, rule=rule)
    for line in log:
        points = [0, 0]
        for taker, trick in takers(line, line["declarer"], 4):
            points[taker % 2] += 1 + 5 * ("5H" in trick) - 3 * ("3S" in trick)
        if line["plays"]:
            points[taker % 2] += 2
            points[1 - taker % 2] -= 1
        assert line["points"] == points
    assert any(not line["plays"] for line in log)


def test_the_usual_scoring_changes_nothing(logged):
    options = {"strategy": "kirby", "n": 50, "unit": "rubber"}
    own = logged(**options, rule={"trick_rule": as_usual, "penalty": "half"})
    assert own[1] == logged(**options, rule={"penalty": "half"})[1]


def test_the_expert_learns_a_rule_about_other_cards():
    def marked(rule):
        game = game_named("treason")
        return examine(game, game.options.read(Layer({"trick_rule": rule}))).rule_cards

    assert (marked(pass_left), marked(jacks_only)) == (0, JACKS)
    rule = {"trick_rule": jacks_only}
    result = simulator.train(n="200k", rule=rule, save="w.npz")
    assert result.tables["strength"]["win_share_low"].min() > 0.45
    with pytest.raises(BadInput, match="trained for another trick_rule"):
        simulator.run(strategy="expert:weights=w.npz", rule={"trick_rule": pass_left})


def test_a_rules_file_finds_the_function_beside_it_and_an_edit_takes_effect():
    Path("Club").mkdir()
    Path("Club/rules.toml").write_text('trick_rule = "Mine.py:flat"')

    def most_held(each):
        Path("Club/Mine.py").write_text(f"def flat(trick):\n    return ({each},)\n")
        table = simulator.run(rules="Club/rules.toml", n=20).tables["final_tricks"]
        return table[table["hands"] > 0]["tricks"].max()

    assert (most_held(4), most_held(40)) == (4, 40)


@pytest.mark.parametrize(
    ("body", "error", "message"),
    [
        ("return 3", BadInput, "must return a tuple of whole numbers"),
        ("return (trick.tricks[0] / 2,)", BadInput, "must return a tuple of whole numbers"),
        ("return (0, 0, 0, 0, 0)", BadInput, "returned 5 scores, but only 3 are kept"),
        ("return (trick.tricks[3],)", BadInput, r"IndexError.*my\.py, line 2"),
        ("return trick.points", BadInput, r"raised AttributeError.*my\.py, line 2"),
        ("return (0, 1) if trick.cards & 1 else (1,)", BadInput, "Always return as many"),
        ("return (trick.tricks[0] - 1,)", StrategyFault, r"\(-1,\), but .* from 0 to 99.* trick 0"),
    ],
)
def test_faulty_rules(body, error, message):
    Path("my.py").write_text(f"def mine(trick):\n    {body}\n")
    with pytest.raises(error, match=message):
        simulator.run(rule="trick_rule=my.py:mine", n=10)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_last_of_a_tuple_is_the_player_on_the_right(players, logged):
    def to_the_right(trick):
        held = trick.tricks
        return (0,) + held[1:-1] + (held[-1] + held[0],) if trick.cards & JACKS else trick.usual  # noqa: RUF005

    rule = {"trick_rule": to_the_right, "players": players, "treason_cards": "J"}
    for line in logged(strategy="random", n=30, rule=rule)[1]:
        jacks = sum(any(card[0] == "J" for card in x) for _, x in takers(line, 0, players))
        assert sum(line["points"]) == 51 // players - jacks


def test_weights_from_when_a_rule_saw_five_seats_still_fit_it():
    stored = Path(__file__).parents[1] / "stored"
    spec, rule = f"expert:weights={stored}/0.2.0-marked.npz", f"{stored}/jacks.py:jacks_cost_one"
    assert simulator.run(strategy=spec, rule={"trick_rule": rule}, n=10).hands == 30
