"""What else can play random hands of this size, in hands a second."""

import random
import subprocess
import time
from pathlib import Path


def yardstick_rate(program: Path) -> float:
    return float(subprocess.check_output([program.absolute()]).split()[0])


def openspiel_rate(seconds: float) -> float:
    """Random hands of Oh Hell, 17 cards to each of 3 players, driven from Python."""
    import pyspiel

    game = pyspiel.load_game("oh_hell", {"players": 3, "num_tricks_fixed": 17})
    hands, started = 0, time.perf_counter()
    while time.perf_counter() - started < seconds:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        hands += 1
    return hands / (time.perf_counter() - started)


def openspiel_native_rate(seconds: float) -> float:
    """The same hands, with the loop and the random players in C++."""
    import pyspiel

    game = pyspiel.load_game("oh_hell", {"players": 3, "num_tricks_fixed": 17})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(3)]
    hands, started = 0, time.perf_counter()
    while time.perf_counter() - started < seconds:
        pyspiel.evaluate_bots(game.new_initial_state(), bots, hands)
        hands += 1
    return hands / (time.perf_counter() - started)
