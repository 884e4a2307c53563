"""Effects are measured as cause and effect."""

import re
from collections import defaultdict
from statistics import mean

import pytest
from reading import assert_answers_first

import simulator
from simulator import BadInput, tactic
from simulator.auction import PASS
from simulator.cards import QUEENS, any_card, count, highest
from simulator.catalog.treason import claims, expert_advice, rules_of_thumb
from simulator.catalog.treason.rules_of_thumb import RULES_OF_THUMB
from simulator.stats.intervals import Estimate
from simulator.testing import plays


@tactic("treason")
def nothing(view):
    return 0


@tactic("treason")
def whim(view):
    """On top of random play, it changes every hand and no chance."""
    return any_card(view.legal, view.noise)


@tactic("treason")
def blunder(view, often: float = 1.0):
    """In some hands with two queens or more, play high from the start."""
    dealt_badly = count(view.hand & QUEENS) >= 2
    return highest(view.legal) if dealt_badly and view.random < often else 0


@tactic("troika", "bid")
def mute(view):
    return PASS


def rows(result, table, **where):
    frame = result.tables[table]
    for key, value in where.items():
        frame = frame[frame[key] == value]
    return frame


def test_a_tactic_that_changes_nothing_measures_exactly_zero():
    result = simulator.tactics(strategy=nothing, base=["random", "steady"], n=1500, unit="rubber")
    for name, frame in result.tables.items():
        figures = ["gain"] if name == "advice" else ["win_share", "tricks_lost", "applied"]
        assert (frame[figures].fillna(0) == 0).all(axis=None), name
    assert result.findings[0] == "For random, nothing is not shown to gain enough to matter."
    assert len(result.tables["by_players"]) == 2 * 3 * 3


def hero_results(log, name):
    """By deal and seat: the cards, the share of the win, and the tricks lost."""
    found = {}
    for line in log:
        leader, taken = 0, [0, 0, 0]
        for first in range(0, 51, 3):
            trick = line["plays"][first : first + 3]
            best = max(
                trick,
                key=lambda x: (
                    x[1] == line["trumps"],
                    x[1] == trick[0][1],
                    "23456789TJQKA".index(x[0]),
                ),
            )
            leader = (leader + trick.index(best)) % 3
            taken[leader] += 1
        points = line["points"]
        for seat in (n for n in range(3) if line["strategies"][n] == name):
            alone = points.count(max(points)) == 1
            won = (points[seat] == max(points)) if alone else 1 / 3
            trumps = sum(card[1] == line["trumps"] for card in line["cards"][seat])
            found[line["index"], seat] = trumps, won, taken[seat] - points[seat]
    return found


def test_effects_are_the_differences_between_two_logs(logged):
    plain, with_it = logged(strategy="kirby", against="whist", n=600)
    without = hero_results(logged(strategy="steady", against="whist", n=600)[1], "steady")
    gaps = defaultdict(list)
    for (index, seat), (trumps, won, lost) in hero_results(with_it, "kirby").items():
        gap = won - without[index, seat][1], lost - without[index, seat][2]
        for kind in ("all", f"trumps {trumps}", f"seat {seat}"):
            gaps[kind].append(gap)
    study = simulator.tactics(strategy="kirby", base="steady", against="whist", n=600)
    for kind, found in [
        ("all", rows(plain, "tactic_effect", by="all")),
        ("trumps 5", rows(plain, "tactic_effect", by="trumps", kind="5")),
        ("all", rows(study, "effects", comparison="always v free")),
        ("trumps 3", rows(study, "by_trumps", comparison="always v free", trumps="3")),
        ("seat 2", rows(study, "by_seat", comparison="always v free", seat="dealer")),
    ]:
        expected = [len(gaps[kind]), *map(mean, zip(*gaps[kind], strict=True))]
        assert list(found[["hands", "win_share", "tricks_lost"]].iloc[0]) == pytest.approx(expected)


def test_a_planted_effect_is_found_where_it_was_planted_and_at_its_size():
    source = __file__ + ":blunder:until=1"
    full, third = (simulator.run(strategy=source + more, n=60_000) for more in ("", ",often=0.3"))
    effect, diluted = (
        rows(x, "tactic_effect", by="queens").set_index("kind") for x in (full, third)
    )
    assert list(effect.loc[["0", "1"], "win_share"]) == [0, 0]
    assert list(effect.loc[["0", "1"], "applied"]) == [0, 0]
    assert effect["win_share_high"]["2"] < -0.005
    assert (
        diluted["win_share_low"]["2"]
        < 0.3 * effect["win_share"]["2"]
        < diluted["win_share_high"]["2"]
    )
    assert diluted["applied"]["2"] == pytest.approx(0.3 * effect["applied"]["2"], abs=0.01)


def test_intervals_cover_and_false_findings_are_rare():
    spec, covered, found = f"{__file__}:whim:base=random", [], 0
    for seed in range(40):
        result = simulator.run(strategy=spec, against="random", n=400, seed=seed, jobs=1)
        table = result.tables["tactic_effect"]
        for key in ("win_share", "tricks_lost"):
            covered += list((table[f"{key}_low"] < 0) & (table[f"{key}_high"] > 0))
        found += any("It pays" in x or "costs most" in x for x in result.findings)
    assert 0.93 < mean(covered) < 0.99
    assert found <= 2


@pytest.fixture(scope="module")
def usual():
    return simulator.tactics(n=8000)


def test_the_advice_names_only_cases_that_pay_and_gives_their_measured_gain():
    result = simulator.tactics(base="steady", n=40_000)
    kirby, retter = result.content.parts[0].findings
    least = int(re.search(r"should play a Kirby .*with (\d) or more trumps", kirby)[1])
    by_trumps = rows(
        result,
        "by_trumps",
        tactic="kirby",
        base="steady",
        field="its like",
        comparison="always v free",
    )
    many = by_trumps[by_trumps["trumps"].str.strip("≤+").astype(int) >= least]
    gain = (many["win_share"] * many["hands"]).sum() / many["hands"].sum()
    advice = result.tables["advice"].set_index("case")["gain"]
    assert advice[f"Kirby with {least} or more trumps"] == pytest.approx(gain)
    assert f"{100 * gain:.1f}" in kirby
    assert (many["win_share_low"] > 0.01).all()
    held = rows(result, "by_players", tactic="retter", base="steady", field="holders").iloc[0]
    assert "only against players who hold their queens back" in retter
    assert f"gains {100 * held['win_share']:.1f} points" in retter


def test_a_tactic_that_only_loses_is_advised_against():
    result = simulator.tactics(strategy="retter", base="steady", against="steady", n=3000)
    assert result.findings[0].startswith("A club player should not make a rule of a Retter")


def test_a_rule_of_thumb_is_shown_only_if_it_gains_and_the_expert_leans_to_it(usual):
    shown, tried = (usual.tables[x].set_index("rule") for x in expert_advice.NAMES)
    shown = shown.drop("All of them together", errors="ignore")
    assert len(shown) > 0
    assert (shown["gain_low"] > 0).all()
    assert (shown["expert_follows"] > shown["steady_follows"]).all()
    rule = RULES_OF_THUMB[0]
    spec = f"{rules_of_thumb.__file__}:{rule.cards.__name__}:until=17"
    alone = simulator.run(strategy=spec, n=8000).tables["strategies"]["win_share"][0]
    assert tried["gain"][rule.text] == pytest.approx(alone - 1 / 3)


@pytest.mark.parametrize(
    ("rule", "position", "card"),
    [
        ("lead_a_guarded_queen", {"hand": "AS QS QD 2C QH 3H"}, "QS"),
        ("flush_out_a_queen", {"hand": "AS QS 5D QC QH 3H"}, "5D"),
        ("lead_under_a_queen", {"hand": "KD JD 4D 2C JH", "tricks": (2, 0, 0)}, "JD"),
        ("win_high_when_last", {"hand": "AS QS 9S 2C", "table": "3S 4S"}, "AS"),
        ("shorten_a_suit", {"hand": "QD 9C 2D 3D 4D 2H", "table": "QS"}, "9C"),
        ("discard_over_a_queen", {"hand": "KD 2D 2C 2H", "table": "3S", "tricks_left": 4}, "KD"),
    ],
)
def test_each_rule_of_thumb_does_what_it_says(rule, position, card):
    assert plays(f"{rules_of_thumb.__file__}:{rule}:until=17", trumps="H", **position) == card


def test_the_default_study_has_every_part(usual):
    result = usual
    assert_answers_first(result)
    cases = result.tables["by_players"]
    assert set(cases["base"]) == {"expert", "steady", "whist"}
    assert set(cases["field"]) == {"its like", "shedders", "holders"}
    assert set(cases["tactic"]) == {"kirby", "retter", "both"}
    assert list(result.tables["by_until"]["until"].unique()) == [2, 4, 6, 8, 13, 17]
    assert list(result.tables["by_risk"]["risk"].unique()) == [0, 1, 2, 4]
    six = rows(result, "by_until", tactic="kirby", until=6)["win_share"]
    assert list(six) == list(rows(result, "effects", tactic="kirby")["win_share"])
    verdicts = result.tables["claims"]
    assert list(verdicts["claim"].unique()) == ["1a", "1b", "2a", "2b", "3"]
    assert set(rows(result, "claims", claim="3")["verdict"]) == {"supported"}
    assert rows(result, "by_queens", tactic="kirby", queens="0")["win_share"].abs().max() == 0


@pytest.mark.parametrize(
    ("gaps", "verdict"),
    [
        ([(2, 4), (1.5, 2)], "supported"),
        ([(2, 4), (-3, -1.5)], "contradicted"),
        ([(2, 4), (-0.5, 0.5)], "no material difference"),
        ([(2, 4), (0.5, 1.5)], "too close to call"),
    ],
)
def test_a_claim_needs_all_of_its_parts(gaps, verdict):
    estimates = [Estimate((low + high) / 200, low / 100, high / 100) for low, high in gaps]
    assert claims.Tested(None, estimates).verdict == verdict


def test_a_troika_tactic_goes_through_the_same_study():
    result = simulator.tactics("troika", mute, base="steady", n=1500, out="report")
    always, never, _ = result.tables["effects"].to_dict("records")
    assert max(always["win_share_high"], never["win_share_high"]) < -0.02
    assert always["net_points_high"] < 0
    by_count = rows(result, "by_count", comparison="always v free").set_index("count")["net_points"]
    assert by_count["11-12"] < by_count["≤6"] - 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strategy": "steady"}, "steady is not a tactic"),
        ({"game": "troika"}, "no built-in tactics"),
        ({"strategy": "kirby:mode=forbid"}, "Leave mode out"),
        ({"strategy": "kirby:until=1..3"}, "has a list or range"),
        ({"strategy": ["kirby:base=whist", "retter"]}, "Name them with --base"),
        ({"base": [f"steady:protect={n}" for n in range(7)]}, "The limit is 6"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(BadInput, match=message):
        simulator.tactics(**options)
