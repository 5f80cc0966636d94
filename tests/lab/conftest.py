import os

import pytest

from starhall import catalog
from tests.support.games import ROOT


@pytest.fixture
def trek_installed(tmp_path, monkeypatch):
    """Trek, as an outside game, for this process and its children. They work in an empty folder."""
    info = tmp_path / "site" / "trek-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: trek\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[starhall.games]\ntrek = tests.engine.toys.trek\n")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(info.parent), str(ROOT)]))
    monkeypatch.setattr(catalog, "_packages", lambda: {"trek": "tests.engine.toys.trek"})
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
