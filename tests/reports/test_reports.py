"""The report folder, the page, and what the findings say."""

import json
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import pytest

import simulator

CHARTS = [
    "win_share",
    "seats",
    "by_trumps",
    "by_aces_and_kings",
    "by_queens",
    "final_tricks",
    "queen_falls",
    "tactic_effect",
]


def files(folder):
    paths = Path(folder).rglob("*")
    names = {path.relative_to(folder).as_posix() for path in paths if path.is_file()}
    return names - {".simulate-lock"}  # Whether it stays is up to the library.


def test_the_folder_holds_the_charts_the_tables_and_a_page_that_stands_alone():
    result = simulator.run(strategy="kirby", n=3000, unit="rubber", out="r")
    assert files("r") == {
        ".simulate-report",
        "report.html",
        "report.json",
        *(f"charts/{name}.{kind}" for name in [*CHARTS, "lengths"] for kind in ("png", "svg")),
        *(f"tables/{name}.csv" for name in result.tables),
    }
    for name, table in result.tables.items():
        pd.testing.assert_frame_equal(pd.read_csv(f"r/tables/{name}.csv"), table)
    assert json.loads(Path("r/report.json").read_text())["findings"] == result.findings
    page = Path("r/report.html").read_text(encoding="utf-8")
    assert re.findall(r'(?:src|href)="(.{22})', page) == ["data:image/png;base64,"] * 6


def test_a_refresh_leaves_nothing_stale_and_touches_nothing_of_the_user_s():
    simulator.run(n=100, unit="match", out="r")
    for name in "notes.txt", "charts/mine.png", "../precious.txt":
        Path("r", name).write_text("mine")
    with Path("r/.simulate-report").open("a") as manifest:
        manifest.write("../precious.txt\n")
    before = files("r")
    simulator.run(n=100, rule="trumps=none", out="r")
    stale = {"charts/by_trumps.png", "tables/by_trumps.csv", "tables/length.csv"}
    stale |= {
        "charts/lengths.png",
        "tables/lengths.csv",
        "charts/by_trumps.svg",
        "charts/lengths.svg",
    }
    assert files("r") == before - stale
    assert Path("precious.txt").read_text() == Path("r/charts/mine.png").read_text() == "mine"


def test_a_user_s_own_file_is_never_replaced():
    Path("report.html").write_text("mine")
    with pytest.raises(simulator.BadInput, match=r"report\.html that simulate did not write"):
        simulator.run(n=10, out=".")
    assert files(".") == {"report.html"}


@pytest.mark.parametrize(
    "settings",
    [
        {"n": 1},
        {"n": 1, "game": "troika", "strategy": "bold"},
        {
            "n": 3,
            "game": "troika",
            "rule": {"all_pass": "pass_out", "min_bid": 12},
            "strategy": "cautious:boldness=-9",
            "against": "cautious:boldness=-9",
        },
        {"n": 1, "unit": "match", "strategy": "kirby"},
        {"n": 2, "strategy": "whist", "rule": {"hand_size": 1, "treason_cards": "2C"}},
        {"n": 9, "unit": "rubber", "rule": {"treason_cards": "+".join("23456789TJQKA")}},
    ],
)
def test_the_smallest_and_oddest_runs_report_in_full(settings):
    result = simulator.run(**settings, out="r")
    assert not re.search(r"\bnan\b", repr(result) + result.to_json(), re.IGNORECASE)
    assert not re.search(r"\bnan\b", " ".join(chart.title for chart in result.content.charts))
    assert len(files("r/charts")) == 2 * len(result.content.charts) >= 10


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"against": "random"}, "^steady beats random.*too large to be luck"),
        ({"strategy": "random"}, "^random loses to steady"),
        ({"strategy": "random", "against": ["steady", "whist"]}, "wins less than its share"),
        ({"strategy": "kirby:until=0"}, "about level with steady.*too small to matter"),
        ({"strategy": "kirby", "n": 200}, r"may be luck; -n [\d,]+ should settle it"),
        ({}, "^With steady in every seat.* of hands are tied"),
    ],
)
def test_the_answer_is_the_verdict(settings, words):
    answer = simulator.run(**{"n": 20_000} | settings).content.parts[0]
    assert re.search(words, " ".join(answer.findings))


def test_a_planted_seat_edge_is_found_and_an_absent_one_is_not():
    # With one card each and no trumps, the leader wins unless outranked in the suit led.
    planted = simulator.run(n=20_000, rule={"hand_size": 1, "trumps": "none"}).findings
    assert "the first lead has an edge" in planted[0]
    fair = simulator.run(strategy="random", against="random", n=200_000).findings
    assert "no seat has an edge of as much as 1 point" in fair[0]


def test_plots_and_notebook_display():
    result = simulator.run(strategy="kirby", n=2000)
    assert len(result.plot().axes) == len(CHARTS)
    (axes,) = result.plot("seats").axes
    ends = [bar.get_x() + bar.get_width() for bar in axes.patches]
    assert ends == pytest.approx(list(result.tables["seats"]["win_share"]))
    plt.close("all")
    assert "Treason: kirby against steady" in result._repr_html_()
