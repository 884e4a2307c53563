import itertools
import json
import os
import subprocess
import sys
import tempfile
from importlib import import_module
from unittest import mock

import hypothesis
import pytest

import simulator
from simulator.cli import main
from simulator.games import registry

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_configure(config):
    """One empty cache for the whole run, which its worker processes inherit."""
    os.environ["MPLBACKEND"] = "agg"
    if "SIMULATE_CACHE" not in os.environ:
        folder = tempfile.TemporaryDirectory()
        config.add_cleanup(folder.cleanup)
        os.environ["SIMULATE_CACHE"] = folder.name


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def ducks():
    """Registers the tests' own game, for this test alone."""
    registry.all_games()
    with mock.patch.dict(registry._registered):
        yield registry.register(import_module("ducks").DUCKS)


@pytest.fixture
def brief_training(monkeypatch):
    """Rules that no shipped expert suits get one that has hardly been trained further."""
    monkeypatch.setattr("simulator.learning.recipes.TrainingRecipe.budget", lambda *_: 1000)


@pytest.fixture
def logged(tmp_path):
    """Runs a study, and gives its result and the hands in its log."""
    numbers = itertools.count()

    def run(study=simulator.run, **settings):
        path = tmp_path / f"{next(numbers)}.jsonl"
        result = study(log=path, **settings)
        return result, [json.loads(line) for line in path.read_text().splitlines()]

    return run


@pytest.fixture
def command(capsys):
    """Runs the command in this process, and gives its status, output and errors."""

    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def process():
    """Runs the command in a process of its own, with these variables set."""

    def run(*words, **variables):
        return subprocess.run(
            [sys.executable, "-m", "simulator", *map(str, words)],
            env=os.environ | variables,
            capture_output=True,
            text=True,
            check=False,
        )

    return run
