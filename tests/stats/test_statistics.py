"""Intervals cover what they should, and verdicts follow from them."""

import math

import numpy as np
import pytest
from scipy import stats

import simulator
from simulator.stats.intervals import Estimate, difference, mean, rate, ratio
from simulator.stats.verdicts import Verdict, deals_to_settle, verdict


def singly(values):
    return ratio(np.array(values), np.ones(len(values), int), len(values))


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


@pytest.mark.parametrize("successes", [0, 3, 300, 1000])
def test_a_plain_proportion_gets_wilson_s_interval(successes):
    expected = stats.binomtest(successes, 1000).proportion_ci(method="wilson")
    found = rate(singly([1] * successes + [0] * (1000 - successes)))
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-4)


def test_a_mean_gets_student_s_interval():
    values = [4, 7, 3, 9, 5, 5]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean(singly(values)) == pytest.approx((5.5, *expected))


def test_copies_within_a_deal_add_no_certainty():
    values = np.random.default_rng(0).integers(0, 2, 500)
    assert rate(ratio(6 * values, np.full(500, 6), 500)) == pytest.approx(rate(singly(values)))


def test_shared_luck_cancels_in_a_difference():
    values = np.random.default_rng(0).random(1000) / 2
    gap = difference(singly(values + 0.25), singly(values))
    assert gap == pytest.approx((0.25, 0.246, 0.254), abs=2e-4)


def test_too_little_data_claims_nothing():
    assert rate(singly([1])) == (1, 0, 1)
    assert all(map(math.isnan, rate(ratio(np.zeros(5), np.zeros(5), 5))))


@pytest.mark.parametrize(("chance", "n"), [(0.002, 300), (0.02, 100), (0.3, 8), (0.5, 30)])
def test_rare_events_and_small_samples_are_covered(chance, n):
    generator = np.random.default_rng(1)
    runs = [rate(singly(generator.random(n) < chance)) for _ in range(2000)]
    assert np.mean([covers(each, chance) for each in runs]) > 0.935


@pytest.mark.parametrize(("unit", "n"), [("hand", 400), ("hand", 2100), ("rubber", 300)])
def test_intervals_from_real_runs_cover_95_times_in_100(unit, n):
    def figures(**more):
        tables = simulator.run(strategy="kirby", unit=unit, jobs=1, **more).content.tables
        rows = {table.name: table.rows for table in tables}
        one_queen = next(row for row in rows["by_queens"] if row["held"] == 1)
        return [
            Estimate(row[key], row[f"{key}_low"], row[f"{key}_high"])
            for row, key in [
                (rows["strategies"][0], "win_share"),
                (rows["strategies"][0], "tie_rate"),
                (rows["seats"][1], "win_rate"),
                (rows["final_tricks"][0], "rate"),
                (one_queen, "win_share"),
            ]
            if unit == "hand" or key != "tie_rate"
        ]

    truths = [each.value for each in figures(n=200 * n, seed=999)]
    runs = [figures(n=n, seed=seed) for seed in range(80)]
    hits = np.array([list(map(covers, run, truths, strict=True)) for run in runs])
    assert hits.mean(axis=0).min() > 0.87
    assert 0.92 < hits.mean() < 0.98


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.011, 0.03, Verdict.BETTER),
        (-0.03, -0.011, Verdict.WORSE),
        (0.002, 0.009, Verdict.SAME),
        (0.005, 0.03, Verdict.UNDECIDED),
        (-0.02, 0.02, Verdict.UNDECIDED),
    ],
)
def test_verdicts(low, high, expected):
    assert verdict(Estimate((low + high) / 2, low, high)) is expected


def test_intervals_cover_with_many_seatings_and_few_deals():
    def win_rates(**more):
        against = ["whist", "hearts"]
        rows = simulator.run(strategy="kirby", against=against, unit="match", jobs=1, **more)
        return [Estimate(*list(row.values())[1:4]) for row in rows.content.tables[0].rows]

    truths = [each.value for each in win_rates(n=20_000, seed=999)]
    hits = [
        list(map(covers, win_rates(n=100, seed=seed), truths, strict=True)) for seed in range(100)
    ]
    assert np.mean(hits, axis=0).min() >= 0.9


def test_a_few_like_results_are_not_called_exact():
    assert math.isnan(mean(singly([2, 2, 2])).low)
    assert mean(singly([1, 2, 9]), least=1).low == 1


def test_deals_to_settle():
    # The interval must shrink from 2 points to 1, which takes 4 times the deals; and twice that.
    assert deals_to_settle(Estimate(0.02, 0, 0.04), 1000) == pytest.approx(8000)
