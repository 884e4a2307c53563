"""The expert's play, and where its weights come from."""

import io
import json
import pickle
import zlib
from pathlib import Path

import numpy as np
import pytest

import simulator
from simulator import BadInput, Weights, built_in, cards, strategy
from simulator.games.options import Layer
from simulator.games.registry import game_named
from simulator.learning.compatibility import SHIPPED, misfits
from simulator.learning.weights import load
from simulator.testing import bids, names_trumps, plays

STORED = Path(__file__).parents[1] / "stored"


def share(**options):
    return simulator.run(**options).tables["strategies"].iloc[0]


@pytest.mark.parametrize("rival", ["steady", "kirby", "retter", "whist", "hearts", "random"])
def test_it_wins_half_of_treason_against_any_two(rival):
    assert share(strategy="expert", against=rival, n=5000)["win_share_low"] > 0.5


@pytest.mark.parametrize("rules", [None, "kaiser", "saskatchewan"])
def test_it_wins_three_matches_in_four_and_bids_widely(rules, caplog):
    for rival in ("steady", "cautious", "bold", "random"):
        options = {"game": "troika", "strategy": "expert", "against": rival, "rules": rules}
        assert share(**options, n=1000)["win_share_low"] > 0.75
    table = simulator.run("troika", "expert", "expert", 2000, rules=rules).tables["bids"]
    rates = dict(zip(table["bid"], table["rate"], strict=True))
    assert min(rates["7"], rates["8"], rates["9"]) > 0.02
    assert sum(rate for bid, rate in rates.items() if "NT" in bid) > 0.02
    assert "Training" not in caplog.text


def test_it_sees_the_obvious():
    assert (
        plays("expert", hand="QS 4S", table="KS AS", trumps="H", trick=15, tricks=(3, 0, 6)) == "QS"
    )
    assert plays("expert", hand="5H 9H 8C", table="8H AH TH", game="troika", trick=5) == "5H"
    assert names_trumps("expert", hand="AC KC QC JC TC 8D 8H 8S") == "C"
    assert bids("expert", hand="7C 8C 7D 8D 9H 8H 8S 9S", after="8") == "pass"
    assert bids("expert", hand="AH KH QH JH TH 5H AC AD") != "pass"


def test_it_minds_the_score():
    """Dealing last, it outbids a contract that would lose it the match far more readily."""
    pack, chance = cards.names(cards.TROIKA_PACK), np.random.default_rng(0)
    hands = [" ".join(chance.permutation(pack)[:8]) for _ in range(30)]

    def outbids(scores):
        return sum(bids("expert", x, "pass pass 7", scores=scores) != "pass" for x in hands)

    assert outbids((30, 45)) > outbids((45, 30)) + 3


def test_skill_runs_from_near_random_to_full_strength():
    table = simulator.run(strategy="expert:skill=[0,0.25,0.5,0.75,1]", n=30_000).tables[
        "strategies"
    ]
    assert (table["win_share_high"][:-1].to_numpy() < table["win_share_low"][1:].to_numpy()).all()
    assert table["win_share"][0] == pytest.approx(share(strategy="random")["win_share"], abs=0.02)
    with pytest.raises(
        BadInput, match=r"skill of expert cannot be '1\.5'\. It is a number from 0 to 1"
    ):
        simulator.run(strategy="expert:skill=1.5")


@pytest.mark.parametrize(("game", "signature"), [("treason", 14785908), ("troika", 1819458901)])
def test_weights_of_format_1_play_as_they_always_have_compiled_or_not(game, signature, logged):
    """If this fails, users' files would change their meaning."""
    old = f"expert:weights={STORED / f'0.2.0-{game}.npz'}"
    options = {"game": game, "strategy": old, "against": f"{old},skill=0.7", "unit": "hand"}
    _, log = logged(**options, n=100)
    moves = " ".join(move for line in log for move in line.get("bids", []) + line["plays"])
    assert zlib.crc32(moves.encode()) == signature
    slow = logged(**options, n=4, interpret=True)[1]
    assert slow == log[: len(slow)]


expert = built_in("treason", "expert")


@strategy("treason")
def wrapper(view, weights: Weights):
    return expert(view, weights, 1.0)


def test_a_strategy_of_one_s_own_can_consult_it():
    assert (
        share(strategy=wrapper, n=500)["win_share"] == share(strategy="expert", n=500)["win_share"]
    )


def test_other_rules_are_trained_for_once_and_a_damaged_cache_is_mended(
    command, monkeypatch, tmp_path
):
    monkeypatch.setitem(
        vars(game_named("treason")),
        "training",
        game_named("treason").training._replace(warm_hands=3000),
    )
    monkeypatch.setattr("simulator.learning.store.cache_folder", lambda: tmp_path)

    def run(*rules):
        status, out, err = command("--strategy", "expert", "-n", 200, "--format", "json", *rules)
        assert status == 0
        return json.loads(out)["settings"]["digests"]["expert"], "Training" in err

    shipped, trained = run("--unit", "match", "--rule", "rubbers=5")
    assert not trained
    half, trained = run("--rule", "penalty=half")
    assert trained
    assert run("--rule", "penalty=half") == (half, False)
    (entry,) = tmp_path.glob("experts/*")
    entry.write_bytes(entry.read_bytes()[:-100])
    assert run("--rule", "penalty=half") == (half, True)
    assert len({shipped, half, run("--rule", "ties=shared")[0]}) == 3


def expert_for(game, rule, **more):
    settings = simulator.run(game, "expert", n=10, rule=rule, **more).settings
    (record,) = settings["experts"]
    return record


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        *(("treason", x) for x in ("penalty=17", "penalty=9", "turned_treason=redeal")),
        *(("troika", x) for x in ("max_hands=201", "max_hands=50", "losing_score=-52")),
        *(("troika", x) for x in ("misdeal=true", "defender_cap=52", "target_after_no_trump=52")),
        *(("troika", x) for x in ("target=53", "target=31")),
        *(("kaiser", x) for x in ("misdeal=false", "defender_cap=46", "target=53")),
        *((game, {"trick_rule": lambda trick: trick.usual}) for game in ("treason", "troika")),
    ],
)
def test_an_idle_change_keeps_the_shipped_expert(game, rule, monkeypatch):
    monkeypatch.setattr("simulator.learning.store.Training", lambda *_: pytest.fail("trained"))
    assert expert_for(game, rule) == expert_for(game, None)


@pytest.mark.parametrize(
    ("game", "key", "value"),
    [
        *(("treason", "penalty", x) for x in (2, "half")),
        ("treason", "ties", "shared"),
        ("treason", "trick_rule", lambda trick: (trick.tricks[0] + 1,)),
        *(("troika", "target", x) for x in (10, 100)),
        ("troika", "max_hands", 4),
        ("troika", "losing_score", -10),
        ("troika", "defender_cap", 50),
        ("troika", "target_after_no_trump", 62),
    ],
)
def test_a_change_that_calls_for_other_play_does_not(game, key, value):
    options = game_named(game).options.read(Layer({key: value}))
    assert list(misfits(load(SHIPPED / f"{game}.npz"), options)) == [key]


def test_every_study_records_which_expert_played(monkeypatch):
    shipped = expert_for("treason", None)
    assert (shipped["source"], shipped["hands"] // 10**6, shipped["seed"]) == ("shipped", 60, 3)
    for result in (
        simulator.run(strategy="kirby:base=expert", n=10),
        simulator.tournament(strategy=["expert", "steady"], n=10),
        simulator.tactics(strategy="kirby", base="expert", n=10),
        simulator.replay(strategy="expert", index=0),
    ):
        assert result.settings["experts"] == [shipped]
        assert shipped["digest"] in result.content.setup["Expert"]
    assert simulator.run(n=10).settings["experts"] == []

    (made,) = simulator.train(n=2048, seed=5, save="w.npz").settings["experts"]
    (read,) = simulator.run(strategy="expert:weights=w.npz", n=10).settings["experts"]
    assert (read["source"], read["file"], read["hands"], read["seed"]) == ("file", "w.npz", 2048, 5)
    assert made["digest"] == read["digest"] != shipped["digest"]
    monkeypatch.setitem(
        vars(game_named("treason")),
        "training",
        game_named("treason").training._replace(warm_hands=1024),
    )
    trained = expert_for("treason", "penalty=2")
    assert (trained["source"], trained["hands"]) == ("trained", 1024)


def altered(**changes):
    arrays = dict(np.load(SHIPPED / "treason.npz"))
    about = json.loads(str(arrays["about"])) | changes.pop("about", {})
    np.savez(data := io.BytesIO(), **arrays | changes | {"about": json.dumps(about)})
    return data.getvalue()


GOOD = (SHIPPED / "treason.npz").read_bytes()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "No such file"),
        (b"", "damaged"),
        (GOOD[:-50], "damaged"),
        (GOOD[:3000] + bytes([GOOD[3000] ^ 1]) + GOOD[3001:], "damaged"),
        (pickle.dumps({"play": 1}), "damaged"),
        (altered(**{"play/turn": np.array([{}])}), "damaged"),
        (altered(**{"play/turn": np.zeros((3, 64), np.int16)}), "damaged"),
        (altered(**{"play/luck": np.zeros((3, 64), np.int16)}), "damaged"),
        (altered(about={"format": 3}), "later version"),
        (altered(about={"rules": {"players": 4}}), "trained for players=4, not 3"),
        ((SHIPPED / "troika.npz").read_bytes(), "for troika, not treason"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused(data, message):
    if data is not None:
        Path("w.npz").write_bytes(data)
    with pytest.raises(BadInput, match=f"w.npz.*{message}"):
        simulator.run(strategy="kirby:base=(expert:weights=w.npz)")
