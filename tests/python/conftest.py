"""OV2_COMMAND is the built command, and OV2_SHARED_DIR the public data."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def command():
    def run(*arguments):
        words = [os.environ["OV2_COMMAND"], *map(str, arguments)]
        return subprocess.run(words, capture_output=True, check=False)

    run.files = lambda *arguments: json.loads(run(*arguments, "--json").stdout)["files"]
    return run


@pytest.fixture
def shared():
    folder = Path(os.environ.get("OV2_SHARED_DIR", ROOT.parent / "shared"))
    if not folder.is_dir():
        pytest.skip("the public data is absent")
    return folder


@pytest.fixture
def room(tmp_path, monkeypatch):
    """A poster fights a wall over 0.96 m², and two pairs of UV islands overlap."""
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copy(ROOT / "examples/room.obj", "room.obj"))
