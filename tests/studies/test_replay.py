"""A replay tells the story of the hand that is in the log."""

import re
import shlex

import pytest
from reference import treason, troika

import simulator


@pytest.mark.parametrize("seating", [0, 4])
def test_a_treason_match(seating, logged):
    rule = {"penalty": "half", "hand_size": 12}
    settings = {"strategy": "kirby", "against": ["random", "whist"], "unit": "match", "rule": rule}
    log = [
        x for x in logged(**settings, n=8, seed=3)[1] if (x["index"], x["seating"]) == (7, seating)
    ]
    result = simulator.replay(**settings, seed=3, index=7, seating=seating)
    assert result.hands == len(log) == len(result.findings)
    for number, line in enumerate(log):
        deal = result.tables[f"deal_{number}"]
        assert list(deal["strategy"]) == line["strategies"]
        assert deal["spades"][1] == (
            "".join(c[0] for c in line["cards"][1][::-1] if c[1] == "S") or "-"
        )
        hand = treason.Hand(treason.Rules(**rule), line["cards"], line["turned"], line["dealer"])
        for row in result.tables[f"play_{number}"].itertuples():
            assert row.leader == hand.leader
            for card in row.cards.split():
                hand.play(card)
            assert (row.taker, row.tricks_held) == (hand.leader, " ".join(map(str, hand.tricks)))
            assert bool(row.treason) == ("Q" in row.cards)
        assert [card for _, card in hand.history] == line["plays"]
    assert re.search("(wins|share) the match", result.findings[-1])


def test_a_troika_match(logged):
    settings = {
        "game": "troika",
        "strategy": "random",
        "against": "cautious",
        "rule": "all_pass=pass_out",
    }
    log = [x for x in logged(**settings, n=3)[1] if (x["index"], x["seating"]) == (2, 1)]
    result = simulator.replay(**settings, index=2, seating=1)
    assert {line["declarer"] is None for line in log} == {True, False}
    for number, (line, story) in enumerate(zip(log, result.findings, strict=True)):
        assert list(result.tables[f"auction_{number}"].iloc[0]) == line["bids"]
        assert "Seats 0 and 2 have {}; seats 1 and 3 have {}.".format(*line["scores"]) in story
        if line["plays"]:
            rules = troika.Rules(all_pass="pass_out")
            hand = troika.Hand(rules, line["cards"], line["dealer"], line["bids"], line["trumps"])
            for row in result.tables[f"play_{number}"].itertuples():
                for card in row.cards.split():
                    hand.play(card)
                assert [row.points_0_and_2, row.points_1_and_3] == hand.points
            assert ("makes it" in story) == hand.made


def test_a_distant_deal_is_played_alone():
    views = []

    @simulator.strategy("treason", compiled=False)
    def counter(view):
        views.append(view)
        return view.legal & -view.legal

    assert simulator.replay(strategy=counter, index=10**9).hands == 1
    assert len(views) == 17


@pytest.mark.parametrize(
    "settings",
    [
        {"strategy": "kirby:until=3", "rule": "players=4", "unit": "rubber", "seed": 2},
        {"holding": "QS trumps=5+"},
        {"game": "kaiser", "strategy": "bold"},
    ],
)
def test_a_report_s_commands_replay_its_telling_deals(settings, command):
    examples = simulator.run(**settings, n=1000).content.examples
    assert len(examples) == 3
    stories = []
    for example in examples:
        status, out, _ = command(*shlex.split(example["command"])[1:])
        assert status == 0
        assert max(map(len, out.splitlines())) <= 80
        stories.append(" ".join(out.split()))
    if "game" in settings:
        bid, taken = re.search(r"bids (\w+) and takes only (-?\d+)", examples[1]["story"]).groups()
        assert f"(bold) bids {bid}, takes {taken} and fails" in stories[1]
    else:
        name, tricks = re.match(r"(\S+) wins with (\d+)", examples[0]["story"]).groups()
        assert f"seat 0 ({name}) wins it, with {tricks} tricks" in stories[0]
