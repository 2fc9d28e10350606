import os
import shutil
import socket
import threading
from pathlib import Path

import pytest
import uvicorn
from fastapi.testclient import TestClient

from unriddle.web.app import create_app

KEY = bytes(range(32))
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def client():
    with TestClient(create_app(KEY), base_url="http://localhost") as client:
        yield client


@pytest.fixture(scope="session")
def api(client):
    """Posts to a route, checks the status, and returns the reply or the refusal's cause."""

    def post(route, game=None, status=200, options=None, lists=None, **body):
        if game:
            body["setup"] = {"game": game, "options": options or {}, "lists": lists or {}}
        reply = client.post(f"/api/v1/{route}", json=body)
        assert reply.status_code == status, reply.text
        return reply.json() if status == 200 else reply.json()["error"]

    return post


class Server:
    """The real server on a thread, which can go away and come back on the same port."""

    port = 0

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        config = uvicorn.Config(create_app(KEY), log_config=None, ws="none")
        self.server = uvicorn.Server(config)
        self.thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()

    def stop(self):
        self.server.should_exit = True
        self.thread.join()


@pytest.fixture(scope="session")
def server():
    server = Server()
    server.start()
    yield server
    server.stop()


# Playwright keeps an event loop running on this thread, so it must not outlast a module.
@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("UNRIDDLE_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        missing("no browser: install Chromium, or set UNRIDDLE_BROWSER to its path")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def axe():
    """Lists the serious and critical findings of axe-core in a page, or in a part of it."""
    if not AXE.exists():
        missing("no axe-core: run npm install")

    def findings(page, within="html"):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text("utf-8"))
        found = page.evaluate("part => axe.run(part, {resultTypes: ['violations']})", within)
        return [
            (rule["id"], node["html"], node["failureSummary"])
            for rule in found["violations"]
            for node in rule["nodes"]
            if rule["impact"] in ("serious", "critical")
        ]

    return findings


class User:
    """A person at the page."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.main = page.locator("main")
        self.spoken = page.locator("#spoken")

    def wait(self):
        self.page.wait_for_selector("main[aria-busy=false]")

    def open(self, address=""):
        self.page.goto(f"{self.url}#{address}")
        self.wait()

    def reload(self):
        self.page.reload()
        self.wait()

    def challenge(self, game, secret, **options):
        body = {"setup": {"game": game, "options": options}, "secret": secret}
        code = self.page.request.post(f"{self.url}api/v1/challenge", data=body).json()["code"]
        self.open(f"challenge/{code}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).first.click()
            self.wait()

    def visit(self, view):
        self.page.get_by_role("link", name=view, exact=True).click()
        self.page.wait_for_selector(f"nav [aria-current]:text('{view}')")
        self.wait()

    def choose(self, field, value):
        self.page.get_by_role("combobox", name=field, exact=True).select_option(value)
        self.wait()

    def fill(self, field, text):
        self.page.get_by_label(field, exact=True).fill(text)
        self.wait()

    def guess(self, *guesses):
        self.page.keyboard.type("".join(f"{guess}\n" for guess in guesses))
        self.wait()

    def rows(self):
        """What a screen reader finds on the first board."""
        rows = self.page.locator(".board").first.locator(".row:not([aria-hidden]) > [role=img]")
        return rows.evaluate_all("rows => rows.map(row => row.ariaLabel)")


@pytest.fixture
def user(browser, server):
    """Fails the test if the page throws, breaks its security policy or asks another site."""
    context = browser.new_context(reduced_motion="reduce", permissions=["clipboard-read"])
    context.grant_permissions(["clipboard-write"])
    page = context.new_page()
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: sent.url.startswith(server.url) or faults.append(sent.url))
    yield User(page, server.url)
    context.close()
    assert faults == []
