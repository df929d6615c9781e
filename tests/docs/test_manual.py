"""The manual's commands run, and its links lead somewhere."""

import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli.main import handhold

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "hardware/README.md", *sorted((ROOT / "docs").glob("*.md"))]
SAMPLES = {"squad.csv": ("forces.md", "csv"), "round.toml": ("commands.md", "toml")}


def blocks(page, language=r"\w*"):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.S | re.M)


def commands():
    for page in PAGES:
        for block in blocks(page):
            for line in re.findall(r"^(?:\$ )?handhold (.*)", block.replace("\\\n", ""), re.M):
                yield pytest.param(shlex.split(line, comments=True), id=f"{page.name}: {line}")


def without_a_pi_or_patience(words):
    if words[0] == "board":
        return [*words, "--sim"]
    if words[0] == "playtest":
        return [*words, "--games", "2", "--jobs", "1"]
    return words


@pytest.mark.parametrize("words", list(commands()))
def test_a_command_of_the_manual_runs(words, tmp_path, monkeypatch):
    for name, (page, language) in SAMPLES.items():
        (tmp_path / name).write_text(blocks(ROOT / "docs" / page, language)[0], "utf-8")
    monkeypatch.chdir(tmp_path)
    # A path into the checkout is an input, unless the command is told to write there.
    written = {word for flag, word in pairwise(words) if flag in ("--report", "-o")}
    words = [
        Path(word).name
        if word in written
        else re.sub(r"(docs|hardware)/", rf"{ROOT.as_posix()}/\1/", word)
        for word in words
    ]
    result = CliRunner().invoke(handhold, without_a_pi_or_patience(words), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert result.stdout


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), f"{target}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in readme] == []
