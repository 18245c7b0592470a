import pytest

from sources.project import Project


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A workspace in `local`, beside an empty home folder."""
    (tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.delenv("TOY_DEPOT", raising=False)
    return Project(tmp_path.resolve() / "local")
