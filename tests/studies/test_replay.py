"""A replay tells the story of the hand that is in the log."""

import gzip
import json
import re
import shlex
from pathlib import Path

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


STORED = Path(__file__).parents[1] / "stored"


@pytest.mark.parametrize("path", sorted(STORED.glob("*.jsonl")), ids=lambda path: path.stem)
def test_every_hand_of_a_released_log_is_shown(path):
    for line in map(json.loads, path.read_text().splitlines()[-8:]):
        where = {key: line[key] for key in ("index", "seating", "hand")}
        tables = simulator.replay(from_log=path, **where).tables
        shown = tables.get(f"play_{line['hand']}", {"cards": []})["cards"]
        assert " ".join(shown).split() == line["plays"]
        assert list(tables[f"deal_{line['hand']}"]["strategy"]) == line["strategies"]


@pytest.mark.parametrize(
    "settings",
    [
        {"strategy": "random", "unit": "match", "rule": {"players": 4, "trumps": "none"}},
        {"strategy": "kirby", "unit": "rubber"},
        {"game": "troika", "strategy": "bold", "rules": "saskatchewan"},
        {"game": "troika", "unit": "hand", "against": "random"},
        {"strategy": "random", "rule": {"players": 2, "dealer_swaps": True, "pass_cards": 2}},
        {
            "game": "troika",
            "strategy": "bold",
            "rule": {"kitty": True, "pass_cards": 1, "low_no_trump": "below"},
        },
    ],
)
def test_a_log_alone_gives_the_replay_that_its_run_does(settings):
    simulator.run(**settings, n=6, log="log.jsonl")
    again = simulator.replay(**settings, index=4, seating=1).content
    stored = simulator.replay(from_log="log.jsonl", index=4, seating=1).content
    assert (stored.tables, stored.findings) == (again.tables, again.findings)


def test_no_score_is_made_up_for_a_log_of_other_rules(command):
    simulator.run(n=30, rule="penalty=half", log="log.jsonl")
    words = "replay", "--from", "log.jsonl", "--index", 3
    unknown, known = command(*words)[1], command(*words, "--rule", "penalty=half")[1]
    assert ("Tricks held" in unknown, "give the run's --rules" in " ".join(unknown.split())) == (
        False,
        True,
    )
    assert "Tricks held" in known


def test_a_log_as_windows_or_gzip_saves_it():
    text = (STORED / "0.2.0-treason-expert.jsonl").read_text()
    Path("windows.jsonl").write_text(text.replace("\n", "\r\n\r\n"), "utf-8-sig", newline="")
    Path("log.gz").write_bytes(gzip.compress(text.encode()))
    first, second = (simulator.replay(from_log=x, index=9) for x in ("windows.jsonl", "log.gz"))
    assert first.content.tables == second.content.tables


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda line: line | {"index": 1}, "has no deal 0"),
        (lambda line: line | {"seating": 2}, "no seating 0. It has 2"),
        (lambda line: line | {"plays": line["plays"][::-1]}, "Card 1 cannot be"),
        (lambda line: line | {"plays": line["plays"][:9]}, "Card 10 cannot be missing"),
        (lambda line: line | {"turned": line["plays"][0]}, "twice"),
        (lambda line: line | {"exchanges": [{"seat": 0}]}, "Line 1 of log.jsonl is not a hand"),
        (lambda line: line | {"exchanges": [{"gave": ["XX"]}]}, "to be given up cannot be XX"),
        (lambda line: {"index": 0}, "Line 1 of log.jsonl is not a hand"),
    ],
)
def test_a_log_that_cannot_be_right_is_refused(spoil, complaint):
    line = json.loads((STORED / "0.2.0-treason-expert.jsonl").read_text().splitlines()[0])
    Path("log.jsonl").write_text(json.dumps(spoil(line)))
    with pytest.raises(simulator.BadInput, match=complaint):
        simulator.replay(from_log="log.jsonl", index=0)
