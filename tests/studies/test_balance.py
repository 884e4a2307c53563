"""`simulate balance`."""

import json
import re
import shlex
from itertools import pairwise
from pathlib import Path
from statistics import mean

import numpy as np
import pytest
from reading import assert_answers_first
from reference.logs import takers

import simulator
from simulator import BadInput
from simulator.catalog.treason import TREASON
from simulator.catalog.troika import TROIKA
from simulator.games.registry import game_named
from simulator.learning.parents import shipped_parents
from simulator.stats import replicates
from simulator.stats.intervals import Reading
from simulator.stats.replicates import Largest
from simulator.studies.balance import details, effects, variants
from simulator.studies.balance.figures import figures_for
from simulator.studies.balance.results import Measured, Results

MANUAL = (Path(__file__).parents[2] / "docs/balance.md").read_text(encoding="utf-8")


def figure(result, key, variant=0, players=None):
    table = result.tables[key]
    return table[table["players"] == (players or table["players"][0])].iloc[variant]


def changes_of_lead(standings):
    leaders = [each.index(max(each)) for each in standings if each.count(max(each)) == 1]
    return sum(a != b for a, b in pairwise(leaders))


def test_treason_s_figures_are_those_of_the_log(logged):
    result = simulator.balance(vary="penalty=half,all", strategy="steady", n=400)
    _, log = logged(unit="rubber", n=400)
    changes, comebacks, dealer_shares, ties = [], [], [], []
    for line in log:
        held, standings = [0, 0, 0], []
        for taker, trick in takers(line, (line["dealer"] + 1) % 3, 3):
            held[taker] = 0 if any(card[0] == "Q" for card in trick) else held[taker] + 1
            standings.append(list(held))
        changes.append(changes_of_lead(standings))
        ties.append(held.count(max(held)) > 1)
        dealer_shares.append(1 / 3 if ties[-1] else held[line["dealer"]] == max(held))
        if not ties[-1]:
            comebacks.append(standings[10][held.index(max(held))] < max(standings[10]))
    expected = {
        "lead_changes": mean(changes),
        "comebacks": mean(comebacks),
        "ties": mean(ties),
        "length": len(log) / 400,
        "unfinished": 0,
    }
    assert {key: figure(result, key, 1)["value"] for key in expected} == pytest.approx(expected)
    seats = result.tables["seats"].set_index(["variant", "seat"]).loc["penalty=all"]
    assert seats["win_share"]["the dealer"] == pytest.approx(mean(dealer_shares))
    assert figure(result, "seat_edge", 1)["value"] == pytest.approx(seats["edge"].abs().max())
    rubbers = simulator.run(unit="rubber", n=400).tables["seats"]["win_share"]
    assert figure(result, "dealer_edge", 1)["value"] == pytest.approx(rubbers[2] - 1 / 3)
    effects = simulator.tactics(strategy="kirby", base="steady", against="steady", n=100)
    assert figure(result, "kirby", 1)["value"] == pytest.approx(
        effects.tables["effects"]["win_share"][2]
    )


def test_troika_s_figures_are_those_of_the_log(logged):
    result = simulator.balance("troika", "min_bid=7,6", strategy="steady", n=200, out="report")
    _, log = logged(game="troika", n=200)
    matches = [[line["scores"] for line in log if line["index"] == n] for n in range(200)]
    bids = [[bid for bid in line["bids"] if bid != "pass"][-1] for line in log]
    fives = []
    for line, (before, after) in zip(
        log, (x for m in matches for x in pairwise([[0, 0], *m])), strict=True
    ):
        team = next(seat % 2 for seat in range(4) if "5H" in line["cards"][seat])
        fives.append(after[team] - before[team] - after[1 - team] + before[1 - team])
    expected = {
        "lead_changes": mean(map(changes_of_lead, matches)),
        "level": mean(int(bid.removesuffix("NT")) for bid in bids),
        "least_bid": mean(bid[0] == "6" for bid in bids),
        "no_trump": mean("NT" in bid for bid in bids),
        "forced": mean(line["bids"][:3] == ["pass"] * 3 for line in log),
        "five": mean(fives),
    }
    assert {key: figure(result, key, 1)["value"] for key in expected} == pytest.approx(expected)
    assert Path("report/charts/level.svg").read_text().startswith("<?xml")


def test_known_values():
    """With one card each nobody chooses, and random play has no skill and 14.9% ties."""
    result = simulator.balance(
        vary=["hand_size=17,1", "ties=void,last_trick"], strategy="random", n=4000
    )
    ties = figure(result, "ties")
    assert ties["value_low"] < 0.14915 < ties["value_high"]
    assert figure(result, "ties", 1)["verdict"] == "lower"
    assert figure(result, "skill")["value_low"] < 0 < figure(result, "skill")["value_high"]
    assert [figure(result, key, 2)["value"] for key in ("choice", "lead_changes", "kirby")] == [
        0
    ] * 3
    assert 'differs in "hand_size=1, ties=void"' in result.content.setup["Deals"]


def readings(chance, training, deals, truth=0.0):
    """Three replicates on the same deals, with so much luck of each kind."""
    batches = chance.normal(0, deals, 64) + chance.normal(truth, training, (3, 1))
    return [Reading(x.mean(), (x - x.mean()) / 64, 10**9, 64) for x in batches]


@pytest.mark.parametrize(
    ("training", "other", "deals"),
    [(1, 1, 0.01), (1, 0.3, 0.01), (1, 0, 1.5), (1, 1, 8), (0, 0, 8)],
)
def test_intervals_cover_whichever_luck_is_the_greater(training, other, deals):
    chance = np.random.default_rng(0)
    pairs = [
        (readings(chance, training, deals, 5), readings(chance, other, deals)) for _ in range(3000)
    ]
    levels = [replicates.level(after) for after, _ in pairs]
    gaps = [replicates.change(*pair) for pair in pairs]
    for intervals in levels, gaps:  # With 3,000 trials, 95% is measured to within 0.8.
        assert 0.942 < mean(each.low < 5 < each.high for each in intervals) < 0.998


@pytest.mark.parametrize("training", [0.1, 1])
def test_the_habits_of_shared_parents_cancel_from_a_change(training):
    chance, levels, gaps = np.random.default_rng(0), [], []
    for _ in range(2000):
        parents = chance.normal(0, 3, (3, 1))
        after, before = (readings(chance, training, 0.01, parents + x) for x in (5, 0))
        levels.append(replicates.level(after))
        gaps.append(replicates.change(after, before))
    for intervals in levels, gaps:
        assert 0.94 < mean(each.low < 5 < each.high for each in intervals) < 0.965
    assert mean(x.high - x.low for x in gaps) < training * mean(x.high - x.low for x in levels)


def test_each_replicate_has_the_same_parent_and_budget_in_every_variant():
    result = simulator.balance(vary="penalty=all,half", budget=1000, n=100)
    parents = [each.digest for each in shipped_parents(TREASON)]
    experts = result.settings["experts"]
    assert ([each["start"] for each in experts], len(set(parents))) == (parents * 2, 3)
    assert len({each["hands"] for each in experts}) == 1


def test_a_change_in_the_largest_of_several_figures_is_covered():
    chance = np.random.default_rng(0)
    pairs = [(readings(chance, 1, 1), readings(chance, 1, 1, 0.5)) for _ in range(600)]
    edges = [[Largest.of(each) for each in zip(*pair, strict=True)] for pair in pairs]
    gaps = [replicates.change(*edges[n : n + 2]) for n in range(0, 600, 2)]
    assert mean(gap.low < 0 < gap.high for gap in gaps) > 0.95


def test_the_most_extreme_of_many_variants_allows_for_being_picked():
    """In each made-up study, 20 variants raise ties by exactly the margin, and so not beyond it."""
    chance, game = np.random.default_rng(0), game_named("treason")
    (ties,) = (each for each in figures_for(TREASON, "rubber", 0) if each.key == "ties")

    def study(rises):
        truths = [0.2, *(0.2 + rise for rise in rises)]
        figures = [{"ties": readings(chance, 0, 0.05, truth)} for truth in truths]
        measured = [{"x": Measured(each, [], {}, "")} for each in figures]
        labelled = [variants.Variant(f"v{n}", game.options.read()) for n in range(len(truths))]
        return Results(game, [ties], labelled, measured)

    studies = [study([0.01] * 20) for _ in range(200)]
    assert mean(any(x.change(ties, n).is_material for n in x.others) for x in studies) > 0.15
    assert mean(x.furthest(ties, ["higher"]) is not None for x in studies) <= 0.05
    assert mean("largest" in effects.largest_change(x) for x in studies) <= 0.05
    planted = study([0.01] * 19 + [0.1])
    assert details._title(planted, ties).endswith('in "v20"')
    assert re.fullmatch('The largest .* more ties .* with "v20"', effects.largest_change(planted))


@pytest.mark.parametrize("likeness", [0, 0.9])
def test_a_control_narrows_an_interval_that_still_covers(likeness):
    """Master's few deals are a fortieth of the expert's, and their luck is so much alike."""
    chance, plain, steadied = np.random.default_rng(0), [], []

    def reading(batches):
        return Reading(batches.mean(), (batches - batches.mean()) / len(batches), 10**9, 64)

    for _ in range(2000):
        expert = chance.normal(2, 1, 40 * 64)
        master = 5 + likeness * (expert[:64] - 2) + chance.normal(0, (1 - likeness**2) ** 0.5, 64)
        found = replicates.controlled(*map(reading, (master, expert[:64], expert)), 1 / 40)
        plain.append(replicates.level([reading(master)]))
        steadied.append(replicates.level([found]))
    assert 0.93 < mean(each.low < 5 < each.high for each in steadied) < 0.965
    widths = [mean(each.high - each.low for each in own) for own in (plain, steadied)]
    assert widths[1] / widths[0] == pytest.approx((1 - likeness**2 * 39 / 40) ** 0.5, abs=0.03)


def test_master_is_the_top_rung_of_the_ladder():
    """With one card each nobody chooses, so master's figures are the first expert's exactly."""
    settings = {"vary": "hand_size=1,4", "budget": 1000, "n": 2000, "master": 40}
    result = simulator.balance(**settings, aim="fewest ties")
    assert_answers_first(result)
    assert list(result.tables["ties"]["players"][:4]) == ["expert", "steady", "random", "master"]
    expert, master = (figure(result, "length", 0, each) for each in ("expert", "master"))
    assert master["value"] == pytest.approx(expert["value"])
    assert "master" not in set(result.tables["skill"]["players"])
    ladder = result.tables["ladder"].set_index(["variant", "figure"]).loc["hand_size=4"]
    assert ladder["master"]["ties"] == figure(result, "ties", 1, "master")["value"]
    assert ladder["master"]["ties"] != ladder["expert"]["ties"]
    assert list(ladder["trend"][["seat_edge", "skill"]]) == ["cannot tell", "not measured"]


def test_identical_variants_trained_from_other_seeds_raise_few_false_alarms():
    Path("same.toml").write_text("".join(f"[variants.v{n}]\nhand_size = 6\n" for n in range(9)))
    result = simulator.balance(study="same.toml", budget=60_000, n=1500)
    rows = [
        figure(result, x.key, n) for x in figures_for(TREASON, "rubber", 0) for n in range(1, 9)
    ]
    assert "no verdict" not in {row["verdict"] for row in rows}
    assert len({figure(result, "ties", n)["value"] for n in range(9)}) == 9
    assert np.mean([row["change_low"] <= 0 <= row["change_high"] for row in rows]) >= 0.93
    assert sum(row["verdict"] in ("higher", "lower") for row in rows) <= 1


def test_a_thorough_study_is_cached_and_its_command_repeats_it(command):
    Path("study.toml").write_text(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    words = "--study", "study.toml", "--thorough", "--budget", "60k", "-n", 1000, "--seed", 77
    words += "--start", "nothing"  # Five replicates would need two more parents.
    status, out, err = command("balance", *words, "--rule", "hand_size=5", "--out", "report")
    report = json.loads(Path("report/report.json").read_text())
    assert (status, report["settings"]["replicates"]) == (0, 5)
    assert "Training 20 experts, then playing 2 variants: about" in err
    ties = report["tables"]["ties"]
    assert [row["players"] for row in ties[4:]] == ["expert", "expert, doubled", "steady", "random"]
    assert (ties[4]["verdict"], ties[4]["not_for"], ties[4]["moves"]) == ("lower", "", False)
    assert [row["result"] for row in report["tables"]["aims"][:2]] == ["missed", "met"]
    assert '"Gentle queens", in which a queen costs half' in " ".join(out.split())
    page = re.sub("</?span>", "", Path("report/report.html").read_text(encoding="utf-8"))
    again = re.search(r"<code>simulate (.*?)</code>", page)[1]
    _, out, err = command(*shlex.split(again), "--format", "json", "--jobs", 1)
    assert (json.loads(out), "Training" in err) == (report, False)


def test_an_interrupt_keeps_the_variants_that_are_finished():
    finished = []

    def interrupt(done, total):
        finished.append(done == total)
        if sum(finished) == 5:
            raise KeyboardInterrupt

    with pytest.raises(simulator.Interrupted) as caught:
        simulator.balance(vary="penalty=1..4", strategy="steady", n=200, progress=interrupt)
    assert caught.value.result.findings[0] == "Interrupted after 2 of 4 variants."


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        (
            {},
            "as given|treason_trick_counts=true|turned_treason=redeal|ties=shared|ties=last_trick",
        ),
        (
            {"game": "troika", "rule": "all_pass=pass_out"},
            "as given|dealer=must_beat|all_pass=dealer_bids|no_trump=equal|no_trump=off|"
            "defenders_score=false",
        ),
        ({"game": "troika", "rules": ["default", "kaiser"]}, "default|kaiser"),
        (
            {"vary": {"players": [3, 4], "Penalty": "half"}},
            "players=3, penalty=half|players=4, penalty=half",
        ),
    ],
)
def test_the_variants(options, labels):
    given = {"game": None, "vary": (), "study": None, "rules": None, "rule": None} | options
    assert "|".join(each.label for each in variants.plan(**given).variants) == labels


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vary": "penalty=half"}, "only one variant"),
        ({"vary": "penalty=all,hafl"}, "variant penalty=hafl.*Did you mean 'half'"),
        ({"vary": ["penalty=0..200", "hand_size=1..17"]}, "3,417 variants. The limit is 256"),
        ({"vary": ["players=3,5", "hand_size=10,17"]}, "variant players=5, hand_size=17"),
        ({"vary": "penalty=1,2", "rule": "penalty=3"}, "both set with --rule and varied"),
        ({"aim": "ties<0.05"}, r"could mean 0\.05% or 5%"),
        ({"aim": "ties under 5 hands"}, "is in hands"),
        ({"aim": "first dealer's edge under 0.5"}, "0.5 points or 50 points"),
        ({"aim": "tie under 5%"}, "Did you mean 'ties'"),
        ({"strategy": "kirby:base=expert"}, "Leave --strategy out"),
        ({"strategy": "steady", "thorough": True}, "trains nobody"),
        ({"start": "parent"}, "Did you mean 'parents'"),
        ({"replicates": 2}, "from 3 to 50"),
        ({"aim": "nicest game"}, "Cannot read the aim"),
        ({"aim": "most skil"}, "Did you mean 'skill'"),
        ({"master": 5}, "0, or from 30 up to n"),
        ({"master": 50, "strategy": "steady"}, "--master needs experts"),
        ({"unit": "hand"}, "plays whole rubbers"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(BadInput, match=message):
        simulator.balance(**options)


def test_every_figure_is_in_the_manual():
    keys = {x.key for game in (TREASON, TROIKA) for x in figures_for(game, "match", 0)}
    assert [key for key in keys if f"`{key}`" not in MANUAL] == []
