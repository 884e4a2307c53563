"""The command, as a user types it."""

import csv
import io
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import simulator
from simulator.catalog.treason import TREASON
from simulator.players import spec
from simulator.players.player import player
from simulator.running.worker import Worker
from simulator.studies.core import inputs


def test_a_run_prints_tables_and_findings_and_says_where_its_report_is(command):
    status, out, _ = command("--game", "treason", "--strategy", "kirby", "-n", 2000, "--seed", 3)
    row = simulator.run(strategy="kirby", n=2000, seed=3).tables["strategies"].iloc[0]
    assert status == 0
    low, high = (100 * row[f"win_share_{end}"] for end in ("low", "high"))
    assert f"{row['win_share']:.1%} ({low:.1f}-{high:.1f})" in out
    assert "Seed:   3" in out
    assert "penalty=all" in out
    assert max(map(len, out.splitlines())) <= 80
    assert Path(out.splitlines()[-1].removeprefix("Report: ")).is_file()


def test_long_names_and_narrow_intervals_fit_80_columns(command):
    name = "kirby:base=(retter:base=hearts,until=3),until=12,mode=forbid,risk=4"
    _, out, _ = command("--strategy", name, "-n", "1M", "--out", "r")
    assert max(map(len, out.splitlines())) <= 80
    assert out.count("%") >= 10
    assert "…" not in out


def test_json_and_csv_hold_the_same_figures_and_write_no_report(command):
    words = "--strategy", "Retter:UNTIL=4", "--against", "whist", "-n", "1k", "--format"
    report = json.loads(command(*words, "json")[1])
    rows = list(csv.DictReader(io.StringIO(command("run", *words, "CSV")[1])))
    assert (report["format"], report["hands"], report["partial"]) == (1, 6000, False)
    assert report["settings"]["strategy"] == "retter:until=4"
    assert report["settings"]["against"] == ["whist", "whist"]
    assert len(rows) == sum(map(len, report["tables"].values()))
    assert float(rows[0]["win_share"]) == report["tables"]["strategies"][0]["win_share"]
    assert list(Path().iterdir()) == []


def test_the_command_in_a_report_repeats_its_run(command):
    rules = {"players": 4, "treason_cards": "k+qs", "treason_trick_counts": True, "penalty": 2}
    against = ["whist", "kirby:base=(retter:until=2)", "whist"]
    result = simulator.run("treason", "hearts", against, 50, unit="rubber", rule=rules, seed=9)
    words = shlex.split(result.content.command)[1:]
    assert command(*words, "--format", "json")[1] == result.to_json()


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--game treasn", "Did you mean 'treason'?"),
        ("--strategy kirbie", "Did you mean 'kirby'?"),
        ("--strategy kirby:untill=3", "Did you mean 'until'?"),
        ("--strategy kirby:until=soon", "until of kirby cannot be 'soon'"),
        ("--strategy kirby:until=-1", "until of kirby cannot be '-1'"),
        ("--strategy kirby:risk=99999999999999999999", "risk of kirby cannot be"),
        ("--strategy kirby:mode=maybe", "force"),
        ("--strategy kirby:until=1,until=2", "sets until twice"),
        ("--strategy kirby:until", "Write KEY=VALUE"),
        ("--strategy kirby:base=(whist", "brackets"),
        ("--strategy " + "kirby:base=" * 9 + "whist", "at most 7 tactics"),
        ("--strategy absent.py:mine", "Cannot read absent.py"),
        ("--against whist --against whist --against whist", "3 opponents were named for 2"),
        ("bids --game treason", "This study is for troika, not treason"),
        ("--game troika --against bold --against bold", "one other team"),
        ("--game troika --strategy steady:bid=kirby", "Unknown troika strategy 'kirby'"),
        ("--game troika --strategy bold:boldness=nan", "boldness of bold cannot be 'nan'"),
        ("--game troika --unit rubber", "match, hand"),
        ("--game troika --rule dealer=must_bid --rule all_pass=pass_out", "cannot pass"),
        ("--game troika --rules saskatchewan --rule target=100", "when target is 100"),
        ("--game troika --rules saskatoon", "Unknown troika preset 'saskatoon'"),
        ("--rules kaiser", "Add --game troika"),
        ("--rules absent.toml", "Cannot read the rules in absent.toml"),
        ("--rule player=4", "Did you mean 'players'?"),
        ("--rule players=6", "players cannot be '6'. It can be from 2 to 5."),
        ("--rule players", "KEY=VALUE"),
        ("--rule players=4 --rule hand_size=13", "from 1 to 12"),
        ("--rule penalty=-1", "all, half or a number"),
        ("--rule treason_cards=Q+X", "ranks or cards joined by +"),
        ("--rule treason_cards=2+3+4+5+6+7+8+9+T+J+Q+K+A --rule turned_treason=redeal", "never"),
        ("--unit game", "hand, rubber, match"),
        ("-n 0", "n cannot be '0'"),
        ("-n 100.000", "n cannot be '100.000'"),
        ("-n 1e13", "1,000,000,000,000"),
        ("--seed -1", "seed cannot be '-1'"),
        ("--jobs 0", "jobs cannot be '0'"),
        ("--format xml", "xml"),
        ("--stratgy kirby", "--strategy"),
        ("--out file", "Cannot write the report to file"),
        ("--out file/report", "Cannot write the report to file"),
        ("--log file", "it exists, and is not an earlier log"),
        ("--log -", "name a file"),
        ("--out r --log r/report.json", "the report goes there"),
        ("--out r --log r", "the report goes there"),
        ("--holding QS,qs", "names QS twice"),
        ("--holding QX", "'QX' is not a card"),
        ("--holding queens=5", "impossible"),
        ("--holding QS,queens=0", "impossible"),
        ("--holding trumps=11+", "at least 1 deal in 20,000"),
        ("--holding trumps=lots", "Write trumps=3, 3+ or 3..5"),
        ("--holding trump=3", "Did you mean 'trumps'?"),
        ("--holding QS,QH --rule hand_size=1", "a hand has 1"),
        ("--holding QS --unit rubber", "single hands"),
        ("--game troika --holding 2C", "not in this game's pack"),
        ("--game troika --holding trumps=4", "Name a suit instead"),
        ("--game kaiser --holding 7C,8C,9C,TC,7D,8D,9D,TD", "impossible"),
        ("replay", "--index"),
        ("replay --index 1 --seating 1", "from 0 to 0"),
        ("replay --index 1 --hand 1", "no hand 1"),
        ("--log file/log", "Cannot write the log to file"),
    ],
)
def test_bad_input_is_refused_before_any_play(words, complaint, command, monkeypatch):
    monkeypatch.setattr(Worker, "play", lambda *_: pytest.fail("it played"))
    Path("file").write_text("mine")
    status, out, err = command(*words.split())
    assert (status, out) == (2, "")
    assert complaint in err
    assert len(err.splitlines()) <= 2  # It may also have said that it was compiling.
    assert [path.name for path in Path().iterdir()] == ["file"]


@pytest.mark.parametrize("n", ["100000", "100_000", "100,000", "1e5", "100k", "0.1M", 1e5, 100_000])
def test_ways_to_write_n(n):
    assert inputs.deals(n) == 100_000


@pytest.mark.parametrize("n", [True, 2.5, "1,5k", "10,00", float("nan"), None, "9" * 5000])
def test_ways_not_to(n):
    with pytest.raises(simulator.BadInput):
        inputs.deals(n)


def test_rules_are_read_whatever_their_case():
    typed = [" Treason-Cards = 10 + qs+Qh+QD+q♣", "PENALTY=Half", "treason_trick_counts=Yes"]
    rules = simulator.run(rule=typed, n=1).settings["rules"]
    assert (rules["treason_cards"], rules["penalty"]) == ("T+Q", "half")
    assert rules["treason_trick_counts"] is True


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"C:\My Games\my.py:Dumper:until=4", (r"C:\My Games\my.py", "Dumper", {"until": "4"})),
        ("kirby:base=a/my.py:low", (None, "kirby", {"base": "a/my.py:low"})),
        ("kirby: base=(w:a=1,b=2), risk=0", (None, "kirby", {"base": "(w:a=1,b=2)", "risk": "0"})),
        ("x=1/my.py:low", ("x=1/my.py", "low", {})),
    ],
)
def test_specs(text, expected):
    assert spec.parse(text) == expected


def test_a_spec_has_one_standard_form():
    assert player("KIRBY:risk=1,base=(Steady:protect=3),mode=Force", TREASON).name == "kirby"
    assert player("kirby:risk=02,until=4", TREASON).name == "kirby:until=4,risk=2"


def test_list_help_and_version(command):
    listing = command("list")[1]
    for text in "treason", "hands_to_win=2", "steady", "risk=1", "until=6", "Play to duck tricks":
        assert text in listing
    assert max(map(len, listing.splitlines())) <= 80
    for text in "--strategy", "simulate --game treason --strategy kirby -n 100000", "list":
        assert text in command("--help")[1]
    assert command("--version") == (0, f"simulate {simulator.__version__}\n", "")


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_progress_bar_shows_on_a_terminal_only(process):
    import pty

    impatient = "from simulator import cli; cli.output.PROGRESS_DELAY = 0; cli.main()"
    words = [sys.executable, "-c", impatient, "-n", "300k", "--format", "json"]
    assert b"Playing" not in subprocess.run(words, capture_output=True, check=True).stderr
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run(words, stdout=subprocess.DEVNULL, stderr=terminal, env=environment, check=True)
    assert b"Playing" in os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
