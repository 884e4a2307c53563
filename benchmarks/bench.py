"""Times the product in processes of its own, starting from an empty cache. Needs Linux or macOS."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

Variables = dict[str, str]


class Timing(NamedTuple):
    output: str
    seconds: float
    to_tables: float
    megabytes: float

    @property
    def rate(self) -> float:
        """Hands a second, if the output is JSON."""
        return int(json.loads(self.output)["hands"]) / self.seconds


class Bench:
    def __init__(self, folder: Path, seconds: float) -> None:
        self.folder, self._seconds = folder, seconds

    def python(self, *arguments: str, variables: Variables | None = None) -> Timing:
        caches = {"SIMULATE_CACHE": str(self.folder), "MPLCONFIGDIR": str(self.folder)}
        started = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, *arguments],
            cwd=self.folder,
            env=os.environ | caches | (variables or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as child:
            assert child.stdout
            lines, to_tables = [], 0.0
            for line in child.stdout:
                lines.append(line)
                if line.startswith("Findings"):
                    to_tables = time.perf_counter() - started
            _, child.returncode, usage = os.wait4(child.pid, 0)
        if child.returncode:
            raise RuntimeError(f"python {' '.join(arguments)} failed")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Timing("".join(lines), time.perf_counter() - started, to_tables, megabytes)

    def command(self, words: str, variables: Variables | None = None) -> Timing:
        return self.python("-m", "simulator", *words.split(), variables=variables)

    def play(self, words: str, n: int, jobs: int, variables: Variables | None = None) -> Timing:
        return self.command(f"{words} -n {n} --jobs {jobs} --format json", variables)

    def sustained(self, words: str, variables: Variables | None = None) -> Timing:
        """A run that keeps one core busy for the time allowed."""
        idle = min(self.play(words, 1, 1, variables).seconds for _ in range(2))  # One compiles.
        n = 5000
        while (timing := self.play(words, n, 1, variables)).seconds < 0.8 * self._seconds:
            busy = max(timing.seconds - idle, 0.01)
            n = round(n * min(30, (self._seconds if busy > 0.3 else 1) / busy))
        return timing
