"""Presets, and house rules as people really save them."""

from pathlib import Path

import pytest

import simulator

CLEAN = 'min_bid = 7\ndealer = "must_beat"\nmisdeal = true\nthree_value = -4\n'


def rules(game="troika", **settings):
    return simulator.run(game, n=1, **settings).settings["rules"]


def changes(game="troika", **settings):
    usual = rules("treason" if game == "treason" else "troika")
    return {key: value for key, value in rules(game, **settings).items() if value != usual[key]}


def test_presets():
    kaiser = {"no_trump_multiplier": 2, "defender_cap": 45, "misdeal": True}
    assert changes(rules="Kaiser") == changes("kaiser") == kaiser
    assert changes(rules="saskatchewan") == kaiser | {"min_bid": 7, "target_after_no_trump": 62}


def test_a_rule_overrides_a_file_which_overrides_the_game_s_name():
    Path("club.toml").write_text("defender_cap = none\nmin_bid = 7\ntarget = 62")
    found = changes("kaiser", rules="club.toml", rule="Min_Bid=5")
    assert found == {"no_trump_multiplier": 2, "misdeal": True, "min_bid": 5, "target": 62}


def test_treason_takes_a_file_too():
    Path("club").write_text("players = 4\ntreason_cards = Q+K  # Harsh.\npenalty = half")
    expected = {"players": 4, "hand_size": 12, "treason_cards": "Q+K", "penalty": "half"}
    assert changes("treason", rules="club") == expected


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        f"# Café rules\r\n{CLEAN}".encode("cp1252"),
        CLEAN.upper().encode(),
        CLEAN.replace(" =", "\N{NO-BREAK SPACE}=").encode(),
        CLEAN.title().replace('"', "").replace("\n", "\r\n").encode(),
        "min bid = 07\ndealer = must-beat\nmisdeal = yes\nthree_value = \N{EN DASH}4".encode(),
        CLEAN.replace('"must_beat"', "\u201cmust_beat\u201d").replace("-", "\u2212").encode(),
        CLEAN.replace('"must_beat"', "\u2018must beat\u2019 # Tom\u2019s idea.").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    Path("club.toml").write_bytes(saved)
    expected = {"min_bid": 7, "dealer": "must_beat", "misdeal": True, "three_value": -4}
    assert changes(rules=Path("club.toml")) == expected


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("minbid = 7", "club.toml: Unknown rule 'minbid'. Did you mean 'min_bid'?"),
        ("min_bid = 13", "club.toml: Rule min_bid cannot be 13. It can be from 1 to 12."),
        ("min_bid = true", "club.toml: Rule min_bid cannot be"),
        ("min_bid = 6.5", "club.toml: Rule min_bid cannot be 6.5."),
        ("target = 1.000", "club.toml: Rule target cannot be '1.000'."),
        ('dealer = "must_bet"', "dealer cannot be 'must_bet'. Did you mean 'must_beat'?"),
        ("min_bid = 7\nMIN_BID = 5", "club.toml: Rule min_bid is set twice."),
        ("dealer = must_bid\nall_pass = pass_out", "club.toml: Rule dealer cannot be must_bid"),
        ("min_bid: 7", "club.toml: Expected '=' after a key in a key/value pair (at line 1"),
        ("# Nothing yet.", "club.toml sets no rules"),
        pytest.param("#" * 200_000, "club.toml is too large", id="huge"),
    ],
)
def test_a_bad_file_is_refused_by_name(text, complaint, command):
    Path("club.toml").write_text(text)
    status, _, err = command("--game", "troika", "--rules", "club.toml")
    assert status == 2
    assert complaint in err
