"""Takes the README's picture: four phones. Give it the address at which the page is served."""

import base64
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

import unriddle
from unriddle.playing.challenge import challenge_code

PICTURE = Path(__file__).parent.parent / "docs" / "page.png"
WIDTH, HEIGHT, GAP = 380, 700, 24


def tap(page, *names):
    for name in names:
        page.wait_for_timeout(500)  # Slower than a double tap.
        page.get_by_role("button", name=name, exact=True).click()
        page.wait_for_selector("main[aria-busy=false]")


def playing(page):
    page.keyboard.type("crane\nmoist\n")
    tap(page, "Hint", "Suggest")


def solving(page):
    page.get_by_role("combobox", name="Game").select_option("mastermind")
    page.get_by_role("heading", name="Mastermind").wait_for()
    page.get_by_label("Moves", exact=True).fill("RROO:1,0 RYGB:1,2 YOGG:0,2")
    tap(page, "Read the moves")


def reviewing(page):
    page.get_by_role("textbox", name="Guesses").fill("adieu story chirp berry")
    tap(page, "Review this game")


def puzzling(page):
    tap(page, "Hint", "Hint", "Hint", "Hint")


SCENES = {
    f"challenge/{challenge_code(unriddle.game('wordle'), ('tiger',))}": playing,
    "solve": solving,
    "review": reviewing,
    "alphametics": puzzling,
}

with sync_playwright() as playwright:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    quiet = ["--disable-background-networking", "--disable-component-update"]
    browser, shots = playwright.chromium.launch(executable_path=program, args=quiet), []
    for at, (address, scene) in enumerate(SCENES.items()):
        page = browser.new_page(
            viewport={"width": WIDTH, "height": HEIGHT},
            color_scheme="dark" if at % 2 else "light",
            reduced_motion="reduce",
        )
        page.goto(f"{sys.argv[1]}#{address}")
        page.wait_for_selector("main[aria-busy=false]")
        scene(page)
        page.evaluate("scrollTo(0, 0), document.activeElement.blur()")
        page.mouse.move(0, 0)
        shots.append(base64.b64encode(page.screenshot()).decode())
    size = {"width": len(shots) * (WIDTH + 12 + GAP) - GAP, "height": HEIGHT + 12}
    page = browser.new_page(viewport=size)
    frame = "border: 6px solid #5b576c; border-radius: 24px"
    phones = "".join(f'<img style="{frame}" src="data:image/png;base64,{s}">' for s in shots)
    page.set_content(f'<body style="margin: 0; display: flex; gap: {GAP}px">{phones}')
    page.screenshot(path=PICTURE, omit_background=True)
