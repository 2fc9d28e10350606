"""The widgets in real JupyterLab."""

import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

import unriddle

CELLS = (
    'import unriddle\nunriddle.notebook.play(unriddle.game("mastermind"))',
    'unriddle.notebook.assist(unriddle.game("nerdle", length=5))',
    'unriddle.review(unriddle.game("nerdle", length=5), ["4-2=2", "1+2=3"])',
)
# No news or updates are fetched, and cells off the screen are drawn too.
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@pytest.fixture(scope="module")
def lab_url(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), home / "test.ipynb")
    for name, values in SETTINGS.items():
        path = home / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    folders = {
        f"JUPYTER_{kind.upper()}_DIR": str(home / kind) for kind in ("config", "data", "runtime")
    }
    token = secrets.token_hex()
    flags = (
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        *("--LabApp.extension_manager=readonly", "--log-level=ERROR"),
        # The search for language servers and the check for a rebuild only cost time.
        "--ServerApp.jpserver_extensions={'jupyter_lsp': False, 'jupyterlab': True}",
        "--ServerApp.tornado_settings={'page_config_data': {'buildCheck': False}}",
    )
    settings = os.environ | folders | {"JUPYTER_TOKEN": token, "IPYTHONDIR": str(home / "ipython")}
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *flags], cwd=home, env=settings
    ) as lab:
        try:
            while not list(home.glob("runtime/jpserver-*-open.html")):
                assert lab.poll() is None
                time.sleep(0.1)
            port = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())["port"]
            yield f"http://127.0.0.1:{port}/doc/tree/test.ipynb?token={token}"
        finally:
            lab.terminate()


@pytest.fixture(scope="module")
def lab(browser, lab_url):
    page = browser.new_page(viewport={"width": 1400, "height": 1800}, reduced_motion="reduce")
    page.set_default_timeout(120_000)
    page.goto(lab_url)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.wait_for_function(f"document.querySelectorAll('.drawn').length === {len(CELLS)}")
    yield page
    page.close()


def test_mastermind_is_refused_won_and_lost(lab):
    widget = lab.locator(".drawn").nth(0)

    def tap(*names):
        for name in names:
            widget.get_by_role("button", name=name, exact=True).click()

    expect(widget).to_contain_text("10 guesses left")
    widget.get_by_role("slider", name="Guesses").fill("5")
    widget.get_by_role("slider", name="Code length").fill("2")
    code = widget.get_by_label("A friend's code")
    expect(code).to_have_attribute("type", "password")
    code.fill("RZ")
    tap("New game")
    expect(widget).to_contain_text("not a valid secret code")
    code.fill("RB")
    tap("New game")
    expect(widget).to_contain_text("5 guesses left")
    tap("blue", "Submit")
    expect(widget).to_contain_text("'B' has 1 colour, but this game needs 2")
    tap("red", "Submit")
    expect(widget.get_by_role("img", name="blue red: 0 black, 2 white")).to_be_visible()
    # To JupyterLab, B would add a cell and R would make this one raw.
    widget.get_by_role("group", name="Mastermind board").click()
    lab.keyboard.type("rb\n")
    expect(widget).to_contain_text("You got it in 2 guesses!")
    expect(lab.locator(".jp-CodeCell")).to_have_count(len(CELLS))
    code.fill("YY")
    widget.get_by_role("button", name="New game").press("Enter")
    for _ in range(5):
        widget.get_by_label("Your guess").fill("gg")
        lab.keyboard.press("Enter")
    expect(widget).to_contain_text("Out of guesses. The code was YY.")


def test_assist_follows_taps_and_repairs(lab):
    widget = lab.locator(".drawn").nth(1)
    widget.get_by_label("Your guess").fill("1+2=3")
    lab.keyboard.press("Enter")
    expect(widget).to_contain_text("Row 1: tap its tiles")
    widget.get_by_role("button", name="All grey").click()
    expect(widget.locator(".suspect")).to_have_count(1)
    # The repair may lie where that button was.
    lab.wait_for_timeout(500)
    widget.get_by_role("button", name="Repair").first.click()
    expect(widget.get_by_role("button", name="Row 1, =: exact")).to_be_visible()
    expect(widget.locator(".verdict").last).to_contain_text("equations remain")
    widget.get_by_role("button", name="Row 1, +: absent").dblclick()
    left = sum(1 for _ in unriddle.game("nerdle", length=5).candidates([("1+2=3", "-G-G-")]))
    expect(widget.locator(".verdict").last).to_have_text(f"{left} equations remain.")


def test_what_is_drawn_is_styled_and_accessible(lab, axe):
    tile = lab.locator(".drawn").nth(2).locator(".tile.exact").first
    expect(tile).to_have_css("background-color", "rgb(8, 117, 107)")
    assert axe(lab, ".drawn") == []


@pytest.mark.parametrize("place", [".swatch", ".legend", ".verdict", ".key-row", ".plain"])
def test_a_click_anywhere_on_a_widget_takes_the_keyboard(lab, place):
    widget = lab.locator(".drawn").nth(0)
    widget.get_by_role("slider", name="Code length").fill("2")
    widget.get_by_label("A friend's code").fill("YY")
    widget.get_by_role("button", name="New game").press("Enter")
    expect(widget).to_contain_text("I am thinking of")
    lab.locator(".jp-InputPrompt").first.click()
    widget.locator(place).first.click(position={"x": 4, "y": 4}, force=True)
    lab.keyboard.press("Backspace")
    # The game ends at Enter, and to JupyterLab the last keys would make the cell raw and cut it.
    lab.keyboard.type("yy\n")
    expect(widget).to_contain_text("You got it in 1 guess!")
    lab.keyboard.type("rgbx")
    expect(lab.locator(".jp-CodeCell")).to_have_count(len(CELLS))


def test_a_widget_says_when_its_kernel_has_been_restarted(lab):
    """This ends the widgets, so it comes last."""
    expect(lab.locator(".trouble")).to_have_count(0)
    lab.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    for widget in lab.locator(".drawn").all()[:2]:
        expect(widget.get_by_role("alert")).to_contain_text("Run the cell again")
