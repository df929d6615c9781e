from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from companion.cli.print import command
from companion.errors import BadInput

SHIPPED = Path(__file__).parents[2] / "hardware/corridor/art"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words):
    return CliRunner().invoke(command, words, catch_exceptions=False).output


def test_it_names_the_file_after_the_scenario():
    assert "boarding-a4.pdf" in run("boarding")
    assert "Boarders" in PdfReader("boarding-a4.pdf").pages[0].extract_text()


def test_plain_art_serves_any_scenario_on_that_ship():
    run("boarding", "--plain", "--paper", "Letter", "-o", "bare.pdf")
    page = PdfReader("bare.pdf").pages[0]
    assert (page.mediabox.width, "Boarders" in page.extract_text()) == (612, False)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_shipped_art_is_current(paper):
    run("--paper", paper)
    name = f"corridor-{paper}.pdf"
    ours, shipped = (PdfReader(path).pages for path in (name, SHIPPED / name))
    assert len(ours) == len(shipped)
    for page in (0, -1):
        assert ours[page].extract_text() == shipped[page].extract_text()


def test_a_file_that_is_no_pdf_is_not_overwritten():
    Path("mine.toml").write_text("title = 'Mine'")
    with pytest.raises(BadInput, match="not a PDF"):
        run("closet", "-o", "mine.toml")
    assert Path("mine.toml").read_text() == "title = 'Mine'"


@pytest.mark.parametrize(
    ("words", "cause"), [(["bording"], "bording"), (["closet", "-o", "no/art.pdf"], "no/art.pdf")]
)
def test_bad_input_names_its_cause(words, cause):
    with pytest.raises(BadInput, match=cause):
        run(*words)
