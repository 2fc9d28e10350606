"""The server has the routes that docs/formats.md lists, and no others."""

import json
import re

import pytest
from markdown_reader import section, spans
from serving import client, post

HTTP = section("formats.md", "HTTP")
PREFIX = "/api/v1/"
# The list of routes also names these fields of requests and replies.
FIELDS = {"stored", "options", "first"}

SMALL = {"game": "mastermind", "options": {"length": 3, "colors": 3}}
PUZZLE = {"puzzle": "TO + GO = OUT", "base": 10, "max_digit": 9, "lone_zero": False}
MOVES = [{"guess": "RRO", "clue": "1,1"}]
PLAY = {"setup": SMALL, "host": "seed-1", "guesses": ["RRO"], "hints": 1, "undos": 1}
STRATEGY = {"setup": SMALL, "strategy": "minimax", "first": "ROY"}
# A request for each route that takes one.
REQUESTS = {
    "setup": {"setup": {"game": "wordle", "lists": {"answers": {"base64": "YWJjIGNhYg=="}}}},
    "play": PLAY | {"gave_up": True},
    "play/hint": PLAY | {"step": 2},
    "challenge": {"setup": SMALL, "secret": "ROY"},
    "board": {"setup": SMALL, "moves": MOVES},
    "paste": {"setup": SMALL, "text": "RRO 1,1"},
    "solve": {"setup": SMALL, "moves": [*MOVES, {"guess": "RRO", "clue": "1,0"}], "top": 3},
    "solve/quick": {"setup": SMALL, "moves": MOVES, "top": 3},
    "review": {"setup": SMALL, "guesses": ["RRO", "YYY"], "secret": "ROY"},
    "strategy/node": STRATEGY | {"moves": MOVES},
    "strategy/spread": STRATEGY | {"games": 9, "cursor": {"turns": [3], "guesses": ["ROY"]}},
    "strategy/openers": {"setup": SMALL, "first": ["RRO", "YYO"]},
    "challenge/read": {"code": "u1-sptxxbhq627tjvytbnzxsotd"},
    "worksheet": {"setup": SMALL, "count": 1, "seed": 1},
    **dict.fromkeys(("alphametic/layout", "alphametic/solve", "alphametic/explain"), PUZZLE),
    **dict.fromkeys(("alphametic/check", "alphametic/hint"), PUZZLE | {"digits": {"O": 1}}),
}


def listed_routes():
    routes = set()
    for item in re.findall(r"^- .*(?:\n  .*)*", HTTP, re.M):
        first, *others = names = spans(item)
        if first.endswith("/"):
            names = [first + name for name in others]
        routes.update(names)
    return sorted(routes - FIELDS)


@pytest.fixture(scope="module")
def server():
    with client() as started:
        yield started


@pytest.fixture(scope="module")
def description(server):
    return server.get(re.search(r"`GET (\S+)`", HTTP)[1]).json()


def test_the_listed_routes_are_those_that_the_server_describes(description):
    assert sorted(description["paths"]) == [PREFIX + route for route in listed_routes()]


def test_the_listed_fields_are_described(description):
    schemas = description["components"]["schemas"].values()
    described = {field for schema in schemas for field in schema.get("properties", ())}
    assert FIELDS.difference(spans(HTTP)) == set()
    assert FIELDS.difference(described) == set()


@pytest.mark.parametrize("route", listed_routes())
def test_a_route_answers(server, route):
    if route == re.search(r"All routes but `(\S+)`", HTTP)[1]:
        assert server.get(PREFIX + route).status_code == 200
    else:
        assert post(server, route, REQUESTS[route])


def test_the_example_request_is_answered(server):
    route, body = re.search(rf"curl \S+{PREFIX}(\S+) .*-d '(.*?)'", HTTP, re.S).groups()
    assert post(server, route, json.loads(body))
