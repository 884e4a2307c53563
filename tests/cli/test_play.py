"""`simulate play`, through a real terminal."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import simulator

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals.")

LETTERS = str.maketrans("♣♦♥♠", "CDHS")
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
CTRL_C, CTRL_D = "\x03", "\x04"
END = "The hand is over."


def sit(words, answer):
    """Give the status and all that was shown. `answer` gets the text so far at each prompt."""
    ours, theirs = pty.openpty()
    variables = {"TERM": "xterm", "COLUMNS": "80", "PYTHONIOENCODING": "utf-8", "NO_COLOR": ""}
    command = [sys.executable, "-m", "simulator", "play", *words.split()]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, env=os.environ | variables, preexec_fn=heed, **streams) as child:
        os.close(theirs)
        shown = b""
        try:
            while more := os.read(ours, 1 << 16):
                shown += more
                if shown.endswith(b"> "):
                    if (typed := answer(plain(shown))) == CTRL_C:
                        interrupt(child)
                    else:
                        os.write(ours, typed.encode() + b"\n" * (typed != CTRL_D))
        except OSError:  # That is how Linux says that the other end has closed.
            pass
        finally:
            os.close(ours)
    return child.returncode, shown


def heed():
    """A shell has what it runs in the background ignore Ctrl-C, and children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def interrupt(child):
    """Python misses a signal that comes between its prompt and its wait for an answer."""
    while psutil.Process(child.pid).status() == psutil.STATUS_RUNNING:
        time.sleep(0.01)
    child.send_signal(signal.SIGINT)


def plain(shown):
    return COLOUR.sub("", shown.decode()).replace("\r", "")


def first_legal(text):
    legal, held = (re.findall(rf"{x}: +(.*)", text)[-1] for x in ("Legal", "You hold"))
    return (held if legal == "any card" else legal).split()[0]


def unseen_cards_shown(text, line):
    """Cards that appear at some prompt of a hand before the person could know of them."""
    own, seats = line["strategies"].index("you"), len(line["cards"])
    known = {*line["cards"][own], line.get("turned")}
    known |= {x for each in line.get("exchanges", []) if each["seat"] == own for x in each["took"]}
    held = [set(each) for each in line["cards"]]
    for each in line.get("exchanges", []):
        held[each["seat"]] = (held[each["seat"]] | set(each["took"])) - set(each["gave"])
    turns = [n for n, card in enumerate(line["plays"]) if card in held[own]]
    before_prompts = text.translate(LETTERS).partition(END)[0].split("Play> ")
    assert len(before_prompts) == 1 + len(line["plays"]) // seats
    return [
        card
        for part, turn in zip(before_prompts, [*turns, None], strict=True)
        for card in re.findall(r"\b[2-9TJQKA][CDHS]\b", part)
        if card not in known and card not in line["plays"][:turn]
    ]


def test_a_hand_is_played_through_slips_and_a_hint_and_can_be_replayed():
    slips = ["banana", "hint", "AS KS", ""]
    rules = "--rule turned_treason=redeal"
    status, shown = sit(
        f"{rules} --against steady --against master:worlds=4 --seed 4 --log hand.jsonl",
        lambda text: slips.pop() if slips else first_legal(text),
    )
    text, line = plain(shown), json.loads(Path("hand.jsonl").read_text())
    assert status == 0
    assert line["strategies"] == ["master:worlds=4", "you", "steady"]
    assert "You cannot choose AS KS" in text
    assert "'BANANA' is not a card" in text
    assert "for a win share of" in text
    assert re.search(r"\x1b\[1;31m[^\x1b]*[♥♦]", shown.decode())
    text, _, again = text.partition("To go over the log:")
    assert max(map(len, text.splitlines())) <= 80
    ending = text.partition(END)[2].translate(LETTERS)
    assert all(card in ending for hand in line["cards"] for card in hand)
    assert re.search("Review|Inaccuracy|Mistake|Blunder", ending)
    assert all(part in again for part in ("replay", "--from hand.jsonl", *rules.split()))
    replayed = simulator.replay(from_log="hand.jsonl", rule=rules.split()[1::2])
    assert " ".join(replayed.tables["play_0"]["cards"]).split() == line["plays"]


def test_no_hidden_card_is_shown_and_a_match_that_is_left_keeps_its_hands():
    status, shown = sit(
        "--game troika --against steady --seed 1 --log match.jsonl",
        lambda text: CTRL_C if END in text else first_legal(text),
    )
    text, line = plain(shown).partition("New hand")[2], json.loads(Path("match.jsonl").read_text())
    text, _, again = text.partition("To go over the log:")
    assert status == 130
    assert "--from match.jsonl" in again
    assert max(map(len, text.splitlines())) <= 80
    assert unseen_cards_shown(text, line) == []
    last = line["plays"][-1] if line["plays"][-1] not in line["cards"][1] else line["plays"][-2]
    assert unseen_cards_shown(f"{last} {text}", line) == [last]
    ours, theirs = line["scores"][::-1]
    assert f"we {ours}, they {theirs}" in text.partition(END)[2]
    assert simulator.replay(from_log="match.jsonl", unit="match").settings["unit"] == "match"


@pytest.mark.parametrize("leaving", ["quit", CTRL_D])
def test_leaving_before_a_hand_is_over_writes_no_log_and_shows_no_deal(leaving):
    status, shown = sit("--against steady --seed 0 --log hand.jsonl", lambda _: leaving)
    assert status == 0
    assert END not in plain(shown)
    assert not list(Path().iterdir())


def test_a_rubber_is_played_to_its_end_from_python(monkeypatch, capsys, brief_training):
    """The person names each card by its rank alone, unless that is not enough."""
    monkeypatch.setattr("simulator.studies.advise.valuation.USUAL_EFFORT", 1000)
    shown = []

    def answer(_):
        shown.append(capsys.readouterr().out)
        card = first_legal("".join(shown))
        return card if shown[-1].startswith("Say which") else card[0]

    monkeypatch.setattr("builtins.input", answer)
    rule = ["hand_size=5", "leftover=face_down"]
    log = simulator.play(against="steady", unit="rubber", rule=rule, seed=3, log="rubber.jsonl")
    text = "".join(shown) + capsys.readouterr().out
    assert text.count(END) == len(log.read_text().splitlines()) >= 2
    (winner,) = re.findall(r"(\w+) 2\b", re.findall("Hands won: +(.*)", text)[-1])
    assert re.search(rf"The rubber is won by .*{winner}\.", text)
