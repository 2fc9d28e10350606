"""The manual's examples do what they show."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import make_chart
import pytest
from support import cli

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page):
    return re.findall(r"^```(pycon|console)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def squeezed(text):
    return "".join(" ".join(line.split()) + "\n" for line in text.splitlines() if line.strip())


def check_commands(block):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        program, *arguments = shlex.split(command)
        assert program == "unriddle"
        outcome = cli(*arguments)
        printed = squeezed(outcome.err + outcome.out)
        lines = squeezed(shown).splitlines(keepends=True)
        pattern = "".join(r"(?:.*\n)*?" if line == "...\n" else re.escape(line) for line in lines)
        assert re.fullmatch(pattern, printed), f"$ {command}\n{outcome.err}{outcome.out}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.exists() and blocks(page)], ids=lambda page: page.name
)
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    names = {}
    for language, block in blocks(page):
        if language == "console":
            check_commands(block)
            continue
        example = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
        assert not runner.run(example, clear_globs=False).failed
        names = example.globs


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in PAGES:
        for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text("utf-8")):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {link}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {link}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [
        page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme
    ] == []


def test_the_chart_shows_the_figures_of_the_tables():
    results = (ROOT / "docs" / "results.md").read_text("utf-8")
    chart = (ROOT / "docs" / "results.svg").read_text("utf-8")
    ratios = [make_chart.format_ratio(make_chart.read_ratio(results, b)) for b in make_chart.BARS]
    drawn = re.findall(r">([\d.,]+×)</text>", chart)
    assert drawn[-len(ratios) :] == ratios, "run scripts/make_chart.py"
