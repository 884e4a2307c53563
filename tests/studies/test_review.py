"""`simulate replay --review`."""

import json
from pathlib import Path

import pytest

import simulator
from simulator import BadInput


@pytest.fixture(autouse=True)
def _little_effort(monkeypatch, brief_training):
    monkeypatch.setattr("simulator.studies.advise.valuation.USUAL_EFFORT", 15_000)


def log_of(plays):
    """Seat 2 is last to the first trick. Its ace would take a queen, and its two would duck."""
    line = {"index": 0, "seating": 0, "hand": 0, "dealer": 2, "strategies": ["a", "b", "c"]}
    line |= {"cards": [["3C", "KS"], ["4C", "QS"], ["2S", "AS"]], "turned": "7H", "trumps": "H"}
    Path("hand.jsonl").write_text(json.dumps(line | plays) + "\n")
    return "hand.jsonl"


def test_it_marks_the_move_that_threw_the_hand_away(command):
    """After the ace, seat 2 leads the two and wins alone. After the two, seat 1 does."""
    log = log_of({"plays": ["KS", "QS", "2S", "3C", "4C", "AS"], "points": [0, 1, 0]})
    result = simulator.replay(from_log=log, review=True)
    (row,) = result.tables["review"].to_dict("records")
    assert [row[key] for key in ("seat", "when", "move", "better")] == [2, "trick 1", "2S", "AS"]
    assert (row["loss"], row["grade"]) == (1, "blunder")
    assert result.findings[0].startswith("The costliest move was by seat 2 (c): 2S at trick 1")
    status, printed, _ = command(*result.content.command.split()[1:])
    assert status == 0
    assert printed.index("costliest") < printed.index("The play")
    assert max(map(len, printed.splitlines())) <= 80


def test_it_blames_nobody_for_the_best_move():
    log = log_of({"plays": ["KS", "QS", "AS", "2S", "3C", "4C"], "points": [0, 0, 1]})
    result = simulator.replay(from_log=log, review=True)
    assert result.findings[0].startswith("No move was clearly a mistake")


def test_a_log_whose_rules_are_unknown_is_not_reviewed():
    log = log_of({"plays": ["KS", "QS", "AS", "2S", "3C", "4C"], "points": [0, 0, 2]})
    with pytest.raises(BadInput, match="needs the rules"):
        simulator.replay(from_log=log, review=True)


def test_random_bids_and_cards_lose_more_than_an_expert_s():
    result = simulator.replay("troika", "random", "expert", index=1, hand=0, review=True)
    losses = result.tables["review"].groupby(result.tables["review"]["seat"] % 2)["loss"].sum()
    assert losses[0] > 2 * losses.get(1, 0)
