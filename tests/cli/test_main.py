import errno

import pytest

from companion.cli.main import main


@pytest.fixture
def stop_of(monkeypatch):
    def run(*words):
        monkeypatch.setattr("sys.argv", ["handhold", *words])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code

    return run


def test_bad_input_is_named_on_standard_error_alone(stop_of, capsys):
    assert stop_of("haste", "nowhere.toml", "--json") == 2
    assert capsys.readouterr() == ("", "nowhere.toml: there is no such file.\n")


def test_output_to_a_full_disk_stops_with_its_cause(stop_of, monkeypatch):
    def full(*given, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("click.echo", full)
    assert "No space left" in stop_of("odds", "pool", "3D", "--target", "9")
