"""Measures the command's speed, start-up and memory, beside its peers, in one run.

    python benchmarks/speed.py [--yardstick PROGRAM] [--seconds 12]

Every rate is of the whole command, with its start-up and statistics. Needs Linux or macOS.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import click

from simulator.compiler.target import target

HEADLINE = "--game treason --strategy kirby -n 100000"
RANDOM = "--strategy random --against random"
OWN = "own_strategies.py"
WORKLOADS = {
    "random": RANDOM,
    "random, rubbers": f"{RANDOM} --unit rubber",
    "random, matches": f"{RANDOM} --unit match",
    "kirby v steady": "--strategy kirby",
    "kirby v steady, rubbers": "--strategy kirby --unit rubber",
    "kirby v steady, matches": "--strategy kirby --unit match",
    "whist v hearts": "--strategy whist --against hearts",
    "Troika random": f"--game troika {RANDOM} --unit hand",
    "Troika random, matches": f"--game troika {RANDOM}",
    "Troika steady": "--game troika --unit hand",
    "Troika steady, matches": "--game troika",
    "Troika bold v steady": "--game troika --strategy bold --unit hand",
    "Troika bids": "bids --unit hand",
    "own: short": f"--strategy {OWN}:short --against {OWN}:short",
    "own: best_card": f"--strategy {OWN}:scoring --against {OWN}:scoring",
    "own: a loop over cards": f"--strategy {OWN}:looping --against {OWN}:looping",
    "own: uncompiled v steady": f"--strategy {OWN}:uncompiled",
}
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi2"}


class Timing(NamedTuple):
    output: str
    seconds: float
    to_tables: float


class Bench:
    def __init__(self, folder: Path, seconds: float, yardstick: Path | None) -> None:
        self._folder, self._seconds, self._yardstick = folder, seconds, yardstick
        self.megabytes = 0.0

    def command(self, words: str, variables: dict[str, str] | None = None) -> Timing:
        caches = {"SIMULATE_CACHE": str(self._folder), "MPLCONFIGDIR": str(self._folder)}
        started = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-m", "simulator", *words.split()],
            cwd=self._folder,
            env=os.environ | caches | (variables or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as child:
            assert child.stdout
            output, to_tables = "", 0.0
            for line in child.stdout:
                output += line
                if line.startswith("Findings"):
                    to_tables = time.perf_counter() - started
            _, child.returncode, usage = os.wait4(child.pid, 0)
        if child.returncode:
            raise click.ClickException(f"simulate {words} failed")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        self.megabytes = max(self.megabytes, megabytes)
        return Timing(output, time.perf_counter() - started, to_tables)

    def sustained(self, words: str, variables: dict[str, str]) -> tuple[int, float]:
        """An n that keeps one core busy for the time allowed, and the rate of that run."""
        idle = min(self.play(words, 1, 1, variables)[1] for _ in range(3))  # The first compiles.
        n = 5000
        while True:
            hands, seconds = self.play(words, n, 1, variables)
            if seconds > 0.8 * self._seconds:
                return n, hands / seconds
            n = round(n * min(40, self._seconds / max(seconds - idle, 0.01)))

    def play(self, words: str, n: int, jobs: int, variables: dict[str, str]) -> tuple[int, float]:
        """The hands played, and the seconds taken."""
        timing = self.command(f"{words} -n {n} --jobs {jobs} --format json", variables)
        return json.loads(timing.output)["hands"], timing.seconds

    def yardstick(self) -> float | None:
        if not self._yardstick:
            return None
        return float(subprocess.check_output([self._yardstick.absolute()]).split()[0])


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


@click.command(help=__doc__)
@click.option(
    "--yardstick",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A program that plays random Treason and prints its hands a second.",
)
@click.option("--seconds", default=12.0, help="How long to play each workload on one core.")
def main(yardstick: Path | None, seconds: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(Path(__file__).with_name(OWN), folder)
        bench = Bench(Path(folder), seconds, yardstick)
        print(f"{target().cpu}, {64 * target().vector_words}-bit vectors, {os.cpu_count()} cores")
        print(f"\nsimulate {HEADLINE}")
        print(f"  first run ever        {bench.command(HEADLINE).seconds:5.1f} s")
        warm = sorted((bench.command(HEADLINE) for _ in range(5)), key=lambda each: each.seconds)[2]
        print(f"  tables on screen      {warm.to_tables:5.1f} s")
        print(f"  all done              {warm.seconds:5.1f} s")

        print(f"\n{'One core':28}{'M hands/s':>10}{'x yardstick':>13}{'of single hands':>17}")
        cases: dict[str, tuple[str, dict[str, str]]] = {k: (v, {}) for k, v in WORKLOADS.items()}
        if target().has("avx512f"):
            cases |= {f"{k} (AVX2)": (WORKLOADS[k], AVX2) for k in ("random", "kirby v steady")}
        rates, sizes = {}, {}
        for name, (words, variables) in cases.items():
            sizes[name], rates[name] = bench.sustained(words, variables)
            beside, (single, _, unit) = bench.yardstick(), name.partition(",")
            cards = 32 / 51 if name.startswith("Troika") else 1  # It is compared card for card.
            ratio = f"{rates[name] * cards / beside:.2f}" if beside else ""
            kept = f"{rates[name] / rates[single]:.0%}" if unit else ""
            print(f"{name:28}{rates[name] / 1e6:10.3f}{ratio:>13}{kept:>17}", flush=True)
        if beside := bench.yardstick():
            print(f"{'yardstick':28}{beside / 1e6:10.2f}")
        if find_spec("pyspiel"):
            for name, peer in ("Python", openspiel_rate(2)), ("C++", openspiel_native_rate(2)):
                times = f"random is {rates['random'] / peer:.0f} times as fast"
                print(f"{f'OpenSpiel oh_hell, {name}':28}{peer / 1e6:10.3f}   {times}")

        n = 2 * sizes["random"]
        one, two = (min(bench.play(RANDOM, n, jobs, {})[1] for _ in range(2)) for jobs in (1, 2))
        print(f"\nTwo cores: {one / two:.2f} times one")
        print(f"Most memory in any run: {bench.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
