"""The server refuses foreign, malformed and oversized requests, and queues costly ones."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

import unriddle
from unriddle.api import solve
from unriddle.api.costs import Cost
from unriddle.api.messages import answer
from unriddle.api.routes import ROUTES
from unriddle.model import Board
from unriddle.util.limits import MAX_REQUEST_BYTES
from unriddle.web import routing
from unriddle.web.app import create_app

JSON = {"Content-Type": "application/json"}
SPEC = create_app().openapi()
POSTS = [path for path, methods in SPEC["paths"].items() if "post" in methods]


@pytest.mark.parametrize("host", ["localhost:8765", "127.0.0.1", "[::1]:80", "LOCALHOST"])
def test_its_own_names_are_served(client, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert client.get("/", headers=headers).status_code == 200


@pytest.mark.parametrize("host", ["other.test", "localhost.other.test", "192.0.2.1", "", "[::1"])
def test_a_foreign_host_is_refused(client, host):
    reply = client.get("/api/v1/games", headers={"Host": host})
    assert reply.status_code == 403 and "is not this server's" in reply.json()["error"]


@pytest.mark.parametrize("origin", ["http://other.test", "http://localhost:1", "null"])
def test_a_foreign_origin_is_refused(client, origin):
    reply = client.post("/api/v1/play", json={}, headers={"Origin": origin})
    assert reply.status_code == 403 and origin in reply.json()["error"]


def test_a_shared_server_takes_addresses_and_only_the_names_given():
    client = TestClient(create_app(hosts=["Study.test"], shared=True))
    hosts = "192.0.2.1:8765", "study.test", "other.test"
    statuses = [client.get("/", headers={"Host": host}).status_code for host in hosts]
    assert statuses == [200, 200, 403]


@pytest.mark.parametrize("path", ["/", "/main.js", "/api/v1/games", "/nothing"])
def test_every_reply_has_the_security_policy(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy


@pytest.mark.parametrize("path", ["/%2e%2e/app.py", "/fonts/..%2f..%2fapp.py", "/fonts", "/docs"])
def test_only_the_page_is_served(client, path):
    assert client.get(path).json() == {"error": "not found"}


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(client, chunked):
    def post(size):
        body = b'{"setup": {"game": "bagels"}}'.ljust(size)
        return client.post("/api/v1/setup", content=iter([body]) if chunked else body, headers=JSON)

    assert post(MAX_REQUEST_BYTES).status_code == 200
    refused = post(MAX_REQUEST_BYTES + 1)
    assert refused.status_code == 413 and "1 MB" in refused.json()["error"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"\xff\xfe{", "JSON"),
        (b"[" * 100_000, "JSON"),
        (b'{"setup": {"game": "bagels", "options": {"length": ' + b"9" * 5000 + b"}}}", "JSON"),
        (b"{}", "the request lacks its setup"),
        (b'{"setup": {"game": "bagels"}, "guess": 1}', "the request cannot have 'guess'"),
        (b'{"setup": {"game": "chess"}}', "there is no game 'chess'"),
        (b'{"setup": {"game": "\\ud800"}}', "game has a character that is cut in half"),
        (b'{"setup": {"game": "bagels", "options": {"length": 21}}}', "limit of 20"),
        (b'{"setup": {"game": "bagels", "lists": {"answers": {"base64": ""}}}}', "takes no list"),
        (b'{"setup": {"game": "wordle", "lists": {"answers": {"base64": "?"}}}}', "base64"),
        (b'{"setup": {"game": "bagels"}, "guesses": [' + b'"1",' * 200 + b'"1"]}', "at most 200"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(client, body, cause):
    reply = client.post("/api/v1/play", content=body, headers=JSON)
    assert 400 <= reply.status_code < 500 and cause in reply.json()["error"]


@pytest.mark.parametrize(
    ("media_type", "status"),
    [("text/plain", 422), ("", 422), ("Application/JSON; charset=utf-8", 200)],
)
def test_a_body_must_be_declared_as_json(client, media_type, status):
    body = b'{"setup": {"game": "bagels"}}'
    reply = client.post("/api/v1/setup", content=body, headers={"Content-Type": media_type})
    assert reply.status_code == status


def test_every_route_is_typed_and_documented():
    for path, methods in SPEC["paths"].items():
        (route,) = methods.values()
        assert path.startswith("/api/v1/") and route["description"]
        assert "$ref" in route["responses"]["200"]["content"]["application/json"]["schema"]


HUGE = {"game": "mastermind", "options": {"length": 20, "colors": 9}}
WORDLE = {"game": "wordle"}
EVADING = {"host": "adversary", "guesses": ["R" * 20]}


@pytest.mark.parametrize(
    ("route", "body", "cost"),
    [
        ("play", {"setup": WORDLE, "guesses": ["crane"]}, Cost.INSTANT),
        ("play", {"setup": HUGE, "guesses": ["R" * 20]}, Cost.INSTANT),
        ("play", {"setup": WORDLE, **EVADING}, Cost.BRIEF),
        ("play", {"setup": HUGE, **EVADING}, Cost.HUGE),
        ("setup", {"setup": WORDLE | {"lists": {"answers": {"base64": "a" * 10**5}}}}, Cost.BRIEF),
        ("play/hint", {"setup": HUGE}, Cost.HUGE),
        ("solve", {"setup": {"game": "focdle"}}, Cost.SLOW),
        ("review", {"setup": WORDLE}, Cost.SLOW),
        ("review", {"setup": {"game": "chess"}}, Cost.INSTANT),
        ("alphametic/check", {"puzzle": "SEND + MORE = MONEY"}, Cost.BRIEF),
        ("alphametic/check", {"puzzle": "AB * CD = EFG"}, Cost.SEARCH),
    ],
)
def test_a_request_is_queued_by_its_cost(route, body, cost):
    assert ROUTES[route].estimate_cost(body) == cost


def test_costly_requests_hold_up_no_cheaper_one(api, monkeypatch):
    entered, released = threading.Semaphore(0), threading.Event()

    def stuck(*_):
        entered.release()
        released.wait(60)
        raise unriddle.UnriddleError("released")

    monkeypatch.setattr(Board, "evasive_secret", stuck)
    monkeypatch.setattr(solve.review_job, "review", stuck)
    costly = [("play", {"setup": HUGE, **EVADING}), ("review", {"setup": WORDLE, "guesses": []})]
    count = sum(routing.THREADS_BY_COST.values())
    with ThreadPoolExecutor(2 * count) as pool:
        jobs = [pool.submit(api, route, status=400, **body) for route, body in costly * count]
        try:
            assert all(entered.acquire(timeout=60) for _ in range(4))
            assert api("play", "wordle", guesses=["crane"])["view"]["rows"]
            assert api("alphametic/check", puzzle="SEND + MORE = MONEY", digits={"M": 1})["text"]
            assert api("solve", "bagels")["suggestions"]
            assert not any(job.done() for job in jobs)
        finally:
            released.set()
    assert {job.result() for job in jobs} == {"released"}


TEXT = st.text(st.characters(exclude_categories=()), max_size=6)
JUNK = st.none() | st.booleans() | st.floats() | st.integers() | TEXT | st.just([[]]) | st.just({})
CODES = ("ROY", "rrr", "OYR", "abc", "cab", "bça", "zzz", "1+2=3", "9/0=1", "123", "", "\x00\ud800")
LISTS = [{"answers": {"base64": data}} for data in ("YWJjIGNhYiBiYWM=", "YWJj", "", "//4A")]
SETUPS = [
    {"game": "mastermind", "options": {"length": 3, "colors": 3}},
    {"game": "mastermind", "options": {"length": 3, "colors": 3, "mode": "strict"}},
    {"game": "bagels", "options": {"length": 3, "symbols": "123", "max_guesses": 1}},
    {"game": "nerdle", "options": {"length": 5, "mode": "hard"}},
    *({"game": "wordle", "lists": lists} for lists in LISTS),
]
# Values that get past the types, so that the requests reach the engine.
LIKELY = {
    "setup": SETUPS,
    "game": ["mastermind", "wordle", "nerdle", "bagels"],
    "options": [{"length": 2}, {"length": 0}, {"length": "2"}, {"symbols": 5}, {"mode": 1}],
    **dict.fromkeys(("guess", "guesses", "secret", "first"), CODES),
    "clue": ["1,0", "3,0", "2,1", "0,0", "GGG", "-Y-", "GGGGY", "-----"],
    "text": ["ROY 1,0", "abc\n🟩🟨⬛", "🟩🟩🟩", "1+2=3:G-YG-"],
    "host": ["random", "daily", "adversary", "seed-1", "t1-", "t1-\ud800", "u1-aa", "secret-aa"],
    "strategy": ["auto", "simple", "entropy", "optimal"],
    "puzzle": ["A+B=C", "AB/C=D;A<B", "A^B^C=D", "1=1", "A=", "A-A=0", "A+\ud800=B"],
    "digits": [{"A": 1}, {"A": 1, "B": 1}, {"A": -1}, {"a": 0, "C": 9}],
    "base": [2, 10, 16],
    "count": [1, 1, 2, 0],
}


def values(schema, name=None):
    """What the published schema allows, mostly plausible, with the odd value that it forbids."""
    schema = SPEC["components"]["schemas"].get(schema.get("$ref", "").split("/")[-1], schema)
    kind = schema.get("type")
    if "anyOf" in schema:
        allowed = st.one_of([values(each, name) for each in schema["anyOf"]])
    elif "properties" in schema:
        fields = {key: values(each, key) for key, each in schema["properties"].items()}
        required = {key: fields.pop(key) for key in schema.get("required", ())}
        allowed = st.fixed_dictionaries(required, optional=fields)
    elif "enum" in schema:
        allowed = st.sampled_from([*schema["enum"], -1, 3])
    elif kind == "array":
        return st.lists(values(schema["items"], name), max_size=3)
    elif kind == "object":
        allowed = st.dictionaries(TEXT, values(schema["additionalProperties"]), max_size=2)
    else:
        plain = {"string": TEXT, "integer": st.integers(-1, 4), "boolean": st.booleans()}
        allowed = plain.get(kind, st.none())
    usual = st.sampled_from(LIKELY[name]) if name in LIKELY else allowed
    return st.sampled_from([usual] * 12 + [allowed, JUNK]).flatmap(lambda chosen: chosen)


@pytest.mark.parametrize("path", POSTS)
def test_generated_requests_never_fail_and_a_worker_answers_alike(client, path, monkeypatch):
    # Both must draw the same secret.
    monkeypatch.setattr("unriddle.playing.tickets.os", SimpleNamespace(urandom=bytes))
    # Each puzzle of a worksheet takes a search, and one puzzle runs the same code as six.
    monkeypatch.setattr("unriddle.api.worksheet.DEFAULT_COUNT", 1)
    statuses = set()

    @settings(max_examples=80)
    @given(
        values(
            SPEC["paths"][path]["post"]["requestBody"]["content"][JSON["Content-Type"]]["schema"]
        )
    )
    def send(body):
        reply = client.post(path, content=json.dumps(body), headers=JSON)
        statuses.add(reply.status_code)
        assert reply.status_code == 200 or reply.json()["error"]
        if path.endswith("worksheet") and reply.status_code != 422 and body.get("seed") is None:
            return
        accepted, text = answer(path.removeprefix("/api/v1/"), json.dumps(body), bytes(range(32)))
        assert accepted == (reply.status_code == 200), (text, reply.text)
        assert (json.loads(text) if accepted else {"error": text}) == reply.json()

    send()
    assert statuses <= {200, 400, 422} and len(statuses) > 1


SHORT_TEXT = "text of at most 2,000 characters"


@pytest.mark.parametrize(
    ("route", "fields", "cause"),
    [
        ("play", {"guesses": ["a", "a" * 2001]}, f"item 2 of guesses must be {SHORT_TEXT}"),
        ("play", {"guesses": ["a"] * 201}, "guesses must be a list of at most 200 items"),
        ("play", {"hints": 1.5}, "hints must be a whole number from 0 to 1,000,000"),
        ("play", {"hints": 10**30}, "hints must be a whole number from 0 to 1,000,000"),
        ("play", {"undos": True}, "undos must be a whole number from 0 to 1,000,000"),
        ("play", {"gave_up": 1}, "gave_up must be true or false"),
        ("play", {"\ud800": 1}, r"the request cannot have '\ud800'"),
        ("play/hint", {"step": 3}, "step must be 1 or 2"),
        ("play/hint", {"step": True}, "step must be 1 or 2"),
        ("solve", {"top": 51}, "top must be a whole number from 1 to 50"),
        ("solve", {"top": 5.0}, "top must be a whole number from 1 to 50"),
        ("solve", {"moves": [{"clue": "-"}]}, "item 1 of moves lacks its guess"),
        ("solve", {"moves": [{"guess": "a", "row": 1}]}, "item 1 of moves cannot have 'row'"),
        ("solve", {"setup": []}, "setup must be an object"),
        (
            "solve",
            {"setup": WORDLE | {"options": {"length": None}}},
            f"'length' in options must be true or false, or a whole number, or {SHORT_TEXT}",
        ),
        (
            "solve",
            {"setup": WORDLE | {"options": {"a" * 2001: 1}}},
            f"a name in options must be {SHORT_TEXT}",
        ),
        (
            "solve",
            {"setup": WORDLE | {"lists": {name: {"base64": ""} for name in "abcd"}}},
            "lists must be an object with at most 3 entries",
        ),
        ("strategy/node", {"first": [1]}, f"item 1 of first must be {SHORT_TEXT}"),
        (
            "strategy/node",
            {"first": 1},
            f"first must be {SHORT_TEXT}, or a list of at most 200 items, or null",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_server_and_a_worker_name_the_same_field_and_cause(client, route, fields, cause):
    body = json.dumps({"setup": WORDLE, **fields})
    reply = client.post(f"/api/v1/{route}", content=body, headers=JSON)
    assert (reply.status_code, reply.json()) == (422, {"error": cause})
    assert answer(route, body, b"") == (False, cause)


def test_a_worker_keeps_the_servers_limit_on_size():
    body = json.dumps({"setup": WORDLE, "text": "é" * (MAX_REQUEST_BYTES // 2)}, ensure_ascii=False)
    assert answer("paste", body, b"") == (False, "the request is over the limit of 1 MB")
