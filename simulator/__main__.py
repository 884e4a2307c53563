"""Lets `python -m simulator` stand for the `simulate` command."""

import sys

from simulator.cli import main

sys.exit(main())
