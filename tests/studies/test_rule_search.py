"""`simulate balance --search`."""

import json
import shlex
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from reading import assert_answers_first

import simulator
from simulator import BadInput
from simulator.catalog.treason import TREASON
from simulator.stats.intervals import Reading
from simulator.stats.surrogate import Prior, fit
from simulator.studies.balance import aims, variants
from simulator.studies.balance.figures import figures_for
from simulator.studies.balance.groups import PlayerGroup
from simulator.studies.balance.rule_search import stored_play
from simulator.studies.balance.rule_search.selection import Goal, select
from simulator.studies.balance.rule_search.space import Space, space_for

CHOICES = np.array(list(product(range(3), range(3), *[range(2)] * 5)))
VARY = ["ties=void,shared,last_trick", "penalty=all,half,2", "hands_to_win=2,3"]
SMALL = {"search": True, "vary": VARY, "strategy": "steady", "n": 2000}


@pytest.fixture(autouse=True)
def played(monkeypatch):
    """Gives each test an empty store of play, and lists the jobs that are really played."""
    jobs, play = [], stored_play.play_whole

    def noting(some, executor):
        found = play(some, executor)
        jobs.extend(some)
        return found

    monkeypatch.setattr(stored_play, "cache_folder", lambda: Path("cache"))
    monkeypatch.setattr(stored_play, "play_whole", noting)
    return jobs


def test_the_model_sees_through_noise_to_combinations_that_were_never_tried():
    chance = np.random.default_rng(0)
    truth = 3.0 * CHOICES[:, 0] - 2 * CHOICES[:, 2] + 4 * CHOICES[:, 3] * CHOICES[:, 4]
    tried = chance.permutation(len(truth))[:100].tolist()
    values = {n: (truth[n] + chance.normal(), 1.0) for n in tried} | {tried[0]: (np.nan, 1.0)}
    model = fit(Prior(CHOICES, np.ones(7), np.zeros(len(truth))), values)
    errors = model.means() - truth
    assert errors.std() < 0.8
    assert np.mean(abs(errors) < 2 * model.doubts()) > 0.9


def test_trials_overrule_a_survey_that_is_mistaken_or_blind():
    """Only a=2 stops ties. Good players gain from b=1, c, and g, which the survey cannot read.

    The survey sees a gain in d, where good players lose, and a small loss in c.
    """
    figures = figures_for(TREASON, "rubber", 0)
    read = [aims.read(each, figures) for each in ("ties under 5%", "most skill")]
    goals = [Goal(aim, next(x for x in figures if x.key == aim.key)) for aim in read]
    space = Space([None] * len(CHOICES), list("abcdefg"), CHOICES, ["g"])
    a, b, c, d, _, _, g = CHOICES.T
    cheap = {"ties": 15.0 * (a < 2), "skill": 14.0 - 2 * (a == 2) + 2 * (b == 1) - c / 2 + d}
    good = {"ties": 25.0 * (a < 2), "skill": 28.0 - 4 * (a == 2) + 3 * (b == 1) + 2 * (c - d + g)}

    def measure(truth, noise, chance, asked):
        def reading(value):
            return Reading((value + chance.normal(0, noise)) / 100, np.array([noise / 100]), 99, 9)

        def play(numbers):
            asked.extend(numbers)
            return [{key: reading(own[n]) for key, own in truth.items()} for n in numbers]

        return play

    found = []
    for seed in range(10):
        chance, surveyed, tried = np.random.default_rng(seed), [], []
        stages = measure(cheap, 1, chance, surveyed), measure(good, 0.4, chance, tried)
        finalists = select(space, goals, *stages, seed).finalists
        assert not g[surveyed].any()
        assert len(set(tried)) == len(tried) == 33
        found.append([2, 1, 1, 0, 0, 0, 1] in CHOICES[finalists].tolist())
    assert sum(found) >= 9


def test_the_finalists_are_measured_afresh_and_the_fewest_changes_win(played):
    result = simulator.balance(**SMALL, aim=["ties under 5%", "length over 4"], out="report")
    assert_answers_first(result)
    best = result.tables["ranking"].iloc[0]
    assert (best["changes"], best["meets_all"]) == ("ties=last_trick, hands_to_win=3", True)
    assert Path("report/charts/trade_off.svg").exists()
    assert "3 of the 18 sets of rules can meet every aim" in result.findings[-1]

    # The figures are those of a plain study, whose deals the search has not seen.
    rules = [{}, {"ties": "last_trick", "hands_to_win": 3}]
    plain = simulator.balance(rules=rules, strategy="steady", n=2000).tables["skill"]
    assert (
        result.tables["skill"].set_index("variant")["value"][best["variant"]] == plain["value"][1]
    )
    assert len({job.options for job in played if job.seed == 0}) == 4
    assert len({job.seed for job in played}) == 1 + 18 + 5


def test_a_search_goes_on_after_an_interrupt_and_gives_the_same_report(played, command):
    def interrupt(done, total):
        if (done, total) == (3, 5):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulator.balance(**SMALL, aim="most skill", progress=interrupt)
    before = len(played)
    resumed = simulator.balance(**SMALL, aim="most skill", jobs=1)
    in_two_goes = len(played)

    for entry in Path("cache/played").iterdir():
        entry.write_bytes(entry.read_bytes()[:-40])
    words = resumed.content.command.split(maxsplit=1)[1]
    status, out, _ = command(*shlex.split(words), "--format", "json", "--jobs", 2)
    assert (status, json.loads(out)) == (0, json.loads(resumed.to_json()))
    assert 0 < before < in_two_goes == len(played) - in_two_goes


def test_trials_and_finalists_have_experts_of_their_own(played):
    vary = ["penalty=all,half"]
    result = simulator.balance(search=True, vary=vary, aim="most skill", budget=1000, n=100)
    equals = [job for job in played if job.lineup.names == ["expert"]]
    trials, finalists = (
        {job.sides[0].digest for job in equals if (job.seed == 0) == is_last}
        for is_last in (False, True)
    )
    assert (len(trials), len(finalists), trials & finalists) == (2, 6, set())
    assert result.settings["search"]["training_hands"] == 2000


def test_the_usual_search_passes_over_a_game_that_is_fair_because_nobody_bids():
    """With a lowest bid of 8, steady passes nearly every hand out if it may."""
    held = ["kitty=false", "pass_cards=0", "low_no_trump=off", "no_trump_multiplier=1"]
    settings = {"search": True, "rule": held, "strategy": "steady", "n": 200}
    settings["rule"] += ["dealer=may_equal", "bid_to_win=false", "defenders_score=true"]
    lengths = [
        simulator.balance("troika", **settings, aim=["fairest seats", *more]).tables["length"]
        for more in ([], ["length over 1"])
    ]
    assert lengths[0]["value"].max() < 40 < lengths[1]["value"].max()


@pytest.mark.parametrize(
    ("game", "rule", "size"),
    [
        ("treason", None, 2 * 3 * 3 * 4 * 2 * 3 * 2 * 3),  # Trumps and must_trump go three ways.
        ("treason", ["ties=shared", "tricks_to_win=9"], 2 * 3 * 3 * 4 * 2 * 3),
        ("troika", None, 4 * 5 * 9 * 2**4),  # The dealer has 5 ways, and no-trump 9.
    ],
)
def test_the_usual_space(game, rule, size):
    plan = variants.plan(game, (), None, None, rule, search=True)
    space = space_for(plan, plan.game.unit("match"), PlayerGroup("expert"))
    assert len({each.options for each in space.variants}) == len(space.variants) == size
    assert (space.variants[0].label, space.choices[0].any()) == ("as given", False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"aim": ()}, "needs to know what you want"),
        ({"rules": ["default", "default"]}, "makes its own variants"),
        ({"vary": ["ties=void,shared", "penalty=all,hafl"]}, "Did you mean 'half'"),
        ({"vary": ["hand_size=17,9", "players=5,3"]}, "variant hand_size=17, players=5"),
        ({"vary": ["penalty=0..200", "hands_to_win=1..200"]}, "The limit is 20,000"),
        ({"vary": "must_trump=false,true", "rule": "trumps=none"}, "would make no difference"),
        (
            {"vary": "tricks_to_win=none,9", "strategy": "steady"},
            "steady never reads tricks_to_win",
        ),
    ],
)
def test_refusals(options, message):
    with pytest.raises(BadInput, match=message):
        simulator.balance(**{"search": True, "aim": "fewest ties"} | options)
