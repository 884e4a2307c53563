"""Loads the package `reports` by location, so that a user's own reports.py cannot hide it."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reports import *  # noqa: F403
else:
    spec = spec_from_file_location(__name__, Path(__file__).parents[1] / "reports" / "__init__.py")
    sys.modules[__name__] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules[__name__])
