"""The static site in Chromium, beside the same engine run natively. Takes the site's folder."""

import json
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from harness import UNRIDDLE, run, table
from playwright.sync_api import sync_playwright

import unriddle
from unriddle.analysis.bench import draw_secrets
from unriddle.api.messages import answer
from unriddle.games.registry import GAME_TYPES

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from file_host import FileHost

VISITS, POSITIONS = 5, 30
GAMES = [
    *((name, {}) for name in GAME_TYPES),
    ("wordle", {"mode": "hard"}),
    ("wordle", {"boards": 4}),
    ("wordle", {"language": "es"}),
    ("mastermind", {"length": 5, "colors": 8}),
    ("mastermind", {"length": 10, "colors": 9}),
]
QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)
# Presses Hint and then Suggest as soon as they are there, and notes when each thing was drawn.
EAGER = """window.times = new Promise((done) => {
  let board, pressed = [];
  new MutationObserver(() => {
    const buttons = [...document.querySelectorAll("button")];
    const find = (text) => buttons.find((each) => each.textContent === text);
    if (document.querySelector(".board")) board ??= performance.now();
    for (const name of ["Hint", "Suggest"]) {
      if (!find(name) || pressed.includes(name)) continue;
      pressed.push(name);
      setTimeout(() => find(name).click());
    }
    if (find("Use it")) done([board / 1000, performance.now() / 1000]);
  }).observe(document, { subtree: true, childList: true, characterData: true });
})"""
ASK = """async ([route, request]) => {
  const { ask } = await import(new URL("engines.js", document.querySelector("script").src));
  const start = performance.now();
  const { refusal } = await ask({ route, request, key: "00" }, new AbortController().signal);
  if (refusal) throw new Error(refusal);
  return (performance.now() - start) / 1000;
}"""


def started(playwright, profile):
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    launch = playwright.chromium.launch_persistent_context
    return launch(profile, executable_path=program, args=QUIET)


def visit(playwright, host, profile):
    """In a browser that has just been started: seconds to the board and a hint, and MB fetched."""
    with started(playwright, profile) as browser:
        page = browser.new_page()
        time.sleep(1)
        page.add_init_script(EAGER)
        host.asked.clear()
        page.goto(host.url)
        times = page.evaluate("times")
        paths = (host.folder / (path or "index.html") for _, path in host.asked)
        fetched = sum(path.stat().st_size for path in paths) / 1e6
        page.get_by_text("works offline").wait_for()
        return *times, fetched


def visits(playwright, host):
    firsts, returns = [], []
    for _ in range(VISITS):
        with tempfile.TemporaryDirectory() as profile:
            firsts.append(visit(playwright, host, profile))
            returns.append(visit(playwright, host, profile))
    command = run(*UNRIDDLE, "solve", "wordle", repeats=VISITS).wall
    for name, each in ("First", firsts), ("Return", returns):
        board, hint, fetched = map(statistics.median, zip(*each, strict=True))
        yield name, f"{fetched:.1f} MB", f"{board:.2f} s", f"{hint:.2f} s", f"{hint / command:.1f}"


def questions(name, options):
    """Each follows another random opener, so that no cache has its answer."""
    setup = {"game": name, "options": options}
    one_board = unriddle.game(name, **{k: v for k, v in options.items() if k != "boards"})
    for seed, opener in enumerate(draw_secrets(one_board, 2 * POSITIONS + 2, 1)):
        game = {"setup": setup, "host": f"seed-{seed}", "guesses": [opener]}
        if seed % 2:
            yield "play/hint", json.dumps({**game, "step": 2})
            continue
        (row,) = json.loads(answer("play", json.dumps(game), b"")[1])["view"]["rows"]
        moves = [{"guess": row["guess"], "clue": row["clue"]}]
        yield "solve", json.dumps({"setup": setup, "moves": moves})


def hints(page):
    for name, options in GAMES:
        taken = {"play/hint": [], "solve": []}
        for route, request in list(questions(name, options)):
            start = time.perf_counter()
            answer(route, request, b"")
            native = time.perf_counter() - start
            taken[route].append((native, page.evaluate(ASK, [route, request])))
        cells = []
        # The first of each builds the game, and so is no later hint.
        for _, *times in taken.values():
            native, site = map(statistics.mean, zip(*times, strict=True))
            cells += [f"{1000 * site:.0f} ms", f"{site / native:.1f}"]
        yield " ".join([name, *(f"--{key} {value}" for key, value in options.items())]), *cells


def main():
    with FileHost(Path(sys.argv[1])) as host, sync_playwright() as playwright:
        header = "Visit", "Fetched", "Board", "Hint", "Hint over a cold `unriddle solve`"
        table(header, visits(playwright, host))
        with tempfile.TemporaryDirectory() as profile, started(playwright, profile) as browser:
            page = browser.new_page()
            page.goto(host.url)
            page.get_by_text("works offline").wait_for()
            header = "Game", "Play's hint", "Over native", "Solve's look-ahead", "Over native"
            table(header, hints(page))


if __name__ == "__main__":
    main()
