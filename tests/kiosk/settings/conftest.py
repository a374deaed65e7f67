import pytest

from kiosk.errors import InputError
from kiosk.settings.load import load


@pytest.fixture
def settings_of(tmp_path, monkeypatch):
    """Loads text or bytes from a real file called cabinet.toml."""
    monkeypatch.chdir(tmp_path)
    path = (tmp_path / "cabinet.toml").relative_to(tmp_path)

    def settings_of(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load(path)

    return settings_of


@pytest.fixture
def faults_of(settings_of):
    """Each message, from its line number on."""

    def faults_of(content):
        with pytest.raises(InputError) as refusal:
            settings_of(content)
        return [line.removeprefix("cabinet.toml:") for line in str(refusal.value).split("\n")]

    return faults_of
