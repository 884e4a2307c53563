"""`simulate train`."""

import json
import platform
from pathlib import Path

import pytest

import simulator
from simulator import BadInput
from simulator.catalog.treason.habits import HABITS
from simulator.games.registry import game_named
from simulator.learning import weights
from simulator.learning.compatibility import SHIPPED
from simulator.learning.parents import parent_spec, shipped_parents
from simulator.running.executor import Executor
from simulator.studies.core.runner import play_all
from simulator.studies.core.setting import read


def checksum(file):
    return weights.load(Path(file)).digest


@pytest.mark.parametrize(
    ("game", "signature"), [("treason", "88c7de7965b5b5bd"), ("troika", "dc92f3591954d4f0")]
)
def test_the_weights_depend_on_the_seed_alone(game, signature, monkeypatch):
    """Whatever changes the signature means training the shipped weights again."""
    monkeypatch.setattr("simulator.learning.training.STEPS", 20)

    def trained(**options):
        result = simulator.train(game, 20_000, save="w.npz", **options)
        return checksum("w.npz"), result.to_json()

    first = trained(jobs=1)
    assert first[0] == signature
    assert trained(jobs=3) == first
    assert trained(seed=1)[0] != signature


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names an x86 processor")
def test_a_plain_processor_trains_the_same_weights(process):
    words = "train", "-n", 5000, "--format", "json", "--save", "w.npz"
    plain = process(*words, NUMBA_CPU_NAME="x86-64", NUMBA_CPU_FEATURES=""), checksum("w.npz")
    assert (plain[0].stdout, plain[1]) == (process(*words).stdout, checksum("w.npz"))


@pytest.mark.parametrize(("game", "least"), [("treason", 0.4), ("troika", 0.55)])
def test_it_learns_and_its_file_can_be_played(game, least, command):
    status, out, _ = command("train", "--game", game, "-n", "300k", "--out", "report")
    report = json.loads(Path("report/report.json").read_text())
    curve = [row for row in report["tables"]["learning"] if row["against"] == "steady"]
    assert status == 0
    assert curve[0]["win_share_high"] < least - 0.1 < least < curve[-1]["win_share_low"]
    assert Path("report/charts/learning.png").exists()
    spec = f"expert:weights={report['settings']['weights']}"
    assert spec in "".join(out.split())
    again = simulator.run(game, spec, n=3000).tables["strategies"]["win_share"][0]
    assert again == curve[-1]["win_share"]


def test_a_best_response_exploits_its_opponent_more_than_self_play_does():
    """Both start from the same weights and have the same budget."""
    result = simulator.train(n="200k", against="whist", save="reply.npz")
    simulator.train(n="200k", start="shipped", save="self.npz")
    both = simulator.run(strategy="expert:weights=[reply.npz,self.npz]", against="whist", n=10_000)
    reply, self_play = both.tables["strategies"].iloc
    assert reply["win_share_low"] > self_play["win_share_high"]
    assert "whist can be exploited by at least" in result.findings[1]
    assert weights.load(Path("reply.npz")).against == "whist"


def test_new_rules_start_from_the_nearest_shipped_weights():
    def start_of(game="treason", **settings):
        simulator.train(game, 1000, save="w.npz", **settings)
        return weights.load(Path("w.npz")).start

    def digest(name):
        return weights.load(SHIPPED / f"{name}.npz").digest

    assert start_of() is None
    assert start_of(rule="penalty=half") == digest("treason")
    assert start_of(rule="penalty=half", start="Nothing") is None
    assert start_of(start=SHIPPED / "treason.npz") == digest("treason")
    assert start_of("kaiser", rule="five_value=4") == digest("troika-kaiser")
    with pytest.raises(BadInput, match="are for troika, not treason"):
        start_of(start=SHIPPED / "troika.npz")


def test_an_interrupt_keeps_what_was_learned_and_spares_earlier_weights():
    simulator.train(n=1000, save="w.npz")
    before = Path("w.npz").read_bytes()

    def interrupt(done, _):
        if done > 5000:
            raise KeyboardInterrupt

    with pytest.raises(simulator.Interrupted) as caught:
        simulator.train(n=100_000, save="w.npz", progress=interrupt)
    assert caught.value.result.findings[0] == "Interrupted after 5,120 of 100,000 hands."
    assert weights.load(Path("w-partial.npz")).hands == 5120
    assert Path("w.npz").read_bytes() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 10}, "from 1000 to 10,000,000,000"),
        ({"save": "notes.txt"}, "does not hold weights"),
        ({"save": "notes.txt/w.npz"}, "Cannot save the weights"),
        ({"against": "stedy"}, "Did you mean 'steady'"),
    ],
)
def test_bad_settings_are_refused_at_once(options, message):
    Path("notes.txt").write_text("mine")
    with pytest.raises(BadInput, match=message):
        simulator.train(**options)
    assert Path("notes.txt").read_text() == "mine"


def test_habits_are_counted_as_a_known_player_has_them():
    """`hearts` always drops a queen that loses, and always ducks."""
    setting = read(Executor(1), "treason", 500)
    hearts, whist = setting.players("hearts", "whist")
    job = setting.job(hearts, [whist], lambda n: tuple(each.tally(n) for each in HABITS))
    (played,) = play_all([job], setting.executor)
    kept, dropped = played["queens_by_taker"].where(strategy=0).totals("answer")
    assert (kept, dropped > 500) == (0, True)
    (ducks, takes), (whist_ducks, whist_takes) = played["taking"].totals("strategy", "answer")
    assert (takes, whist_ducks) == (0, 0)
    assert min(ducks, whist_takes) > 500
    assert list(played["leads"].totals("case")) == [1500] * 16


@pytest.mark.parametrize("game", ["treason", "troika"])
def test_the_shipped_parents_were_trained_apart_as_further_ones_would_be(game):
    shipped = shipped_parents(game_named(game))
    assert len({each.digest for each in shipped}) == 3
    for number, parent in enumerate(shipped):
        spec = parent_spec(game_named(game), number)
        assert (parent.seed, parent.start, parent.against) == (spec.seed, None, None)
        assert parent.hands == pytest.approx(spec.hands, rel=0.001)
