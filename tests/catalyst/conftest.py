"""Fixtures that drive the real command, which the variable YEESCOPE names, with no display."""

from pathlib import Path

import pytest
from catalyst_runs import Workspace


@pytest.fixture
def workspace(tmp_path: Path) -> Workspace:
    return Workspace(tmp_path)
