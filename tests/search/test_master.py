"""`master`, as a strategy."""

import pytest

import simulator
from simulator import BadInput, built_in


def test_it_beats_the_expert_that_it_searches_with():
    table = simulator.run(strategy="master:worlds=24", against="expert", n=200).tables["strategies"]
    assert table["win_share_low"][0] > 0.37


@pytest.mark.parametrize("game", ["treason", "troika"])
def test_its_play_does_not_depend_on_the_workers(game, logged, monkeypatch):
    options = {"game": game, "strategy": "master:worlds=6", "unit": "hand", "n": 12}
    _, log = logged(**options, jobs=1)
    monkeypatch.setattr("simulator.running.dispatch.LANES", 1)  # Chunks of one deal, at first.
    assert logged(**options, jobs=2)[1] == log
    plays = [
        [line["plays"] for line in x] for x in (log, logged(**options | {"strategy": "expert"})[1])
    ]
    assert plays[0] != plays[1]


def test_a_tactic_can_stand_on_it_and_a_hand_of_its_can_be_replayed(logged):
    options = {"strategy": "kirby:base=(master:worlds=4)", "against": "expert"}
    _, log = logged(**options, n=2)
    assert logged(**options, n=2, interpret=True)[1] == log
    replayed = simulator.replay(**options, index=1).to_json()
    assert all(card in replayed for card in log[3]["plays"])


def test_it_cannot_be_called_or_given_no_worlds():
    with pytest.raises(BadInput, match="base=master"):
        built_in("treason", "master")
    with pytest.raises(BadInput, match="from 1 to 100000"):
        simulator.run(strategy="master:worlds=0")
