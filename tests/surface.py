"""What a release promises, observed from outside: `python tests/surface.py` prints the record."""

import importlib
import inspect
import json
import re
import sys
import tempfile
from itertools import product
from pathlib import Path

from fastapi.testclient import TestClient
from support import cli

import unriddle
from unriddle.web.app import create_app

KEY = bytes(range(32))
GAMES = ("wordle", "distinct-wordle", "nerdle", "focdle", "mastermind", "bulls-and-cows", "bagels")
CLASSROOM = ("focdle", "markposition", "mastermind", "wordmath")
MODULES = ("", ".alphametics", ".notebook", *(f".classroom.{name}" for name in CLASSROOM))
COMMANDS = ("", "solve", "assist", "play", "review", "score", "games", "bench", "tree", "verify")
COMMANDS += ("serve", *(f"alphametic {name}" for name in ("solve", "explain", "compose", "menu")))
SETUPS = [
    *((name, {}) for name in GAMES),
    *((name, {"mode": "strict"}) for name in GAMES),
    *((name, {"mode": "hard"}) for name in GAMES[:4]),
    *((name, {"length": n}) for name, n in product(GAMES[:2], (4, 6, 7, 8, 9, 10, 11, 12))),
    *(("nerdle", {"length": length}) for length in (5, 6, 7)),
    *(("focdle", {"length": length}) for length in (7, 12, 15)),
    ("mastermind", {"length": 12, "colors": 9}),
    ("mastermind", {"length": 3, "symbols": "red,blue,pink", "max_guesses": 0}),
    ("bulls-and-cows", {"repeats": "none"}),
    ("bulls-and-cows", {"length": 9}),
    ("bagels", {"length": 3}),
]
HOSTS = ("seed-1", "seed--7", "daily-2026-12-25", "random-0123456789abcdef", "adversary")
SMALL = {"game": "mastermind", "options": {"length": 3, "colors": 3}}
PUZZLE = {"puzzle": "TO + GO = OUT", "base": 10, "max_digit": 9, "lone_zero": False}
MOVES = [{"guess": "RRO", "clue": "1,1"}]
PLAY = {"setup": SMALL, "host": "seed-1", "guesses": ["RRO"], "hints": 1, "undos": 1}
STRATEGY = {"setup": SMALL, "strategy": "minimax", "first": "ROY"}
# Between them, these use every field of every route.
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
    **dict.fromkeys(("alphametic/layout", "alphametic/solve", "alphametic/explain"), PUZZLE),
    **dict.fromkeys(("alphametic/check", "alphametic/hint"), PUZZLE | {"digits": {"O": 1}}),
}
PROOFS = (
    "mastermind",
    "mastermind --mode strict",
    "mastermind --objective worst",
    "mastermind --length 5 --colors 4",
    "mastermind --length 7 --colors 2",
    "bulls-and-cows --length 3 --repeats none",
    "nerdle --length 6",
    "nerdle --length 6 --mode hard",
    "wordle crane:--Y-G",
    "wordle crane:--Y-G --mode hard",
    "wordle crane:--Y-G --mode strict",
)


def client():
    return TestClient(create_app(KEY), base_url="http://localhost")


def post(server, route, body):
    reply = server.post(f"/api/v1/{route}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def signature(function):
    """Each argument with its default, and with its place if it can be given by position."""
    return [
        f"{'*' if each.kind > each.POSITIONAL_OR_KEYWORD else place} {each.name}"
        + (
            ""
            if each.default is each.empty
            else f"={getattr(each.default, '__name__', each.default)!r}"
        )
        for place, each in enumerate(inspect.signature(function).parameters.values())
    ]


def names():
    found = {}
    for module in (importlib.import_module(f"unriddle{name}") for name in MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            built = callable(value) and name not in ("Game", "UnriddleError")
            found[f"{module.__name__}.{name}"] = signature(value) if built else []
    return found


def attributes():
    game = unriddle.game("mastermind", length=3, colors=3)
    figures = "games total mean weighted_mean worst over_limit distribution as_dict _repr_html_"
    ranking, review = unriddle.rank(game), unriddle.review(game, ["RRO", "ROY"])
    puzzle, alphametics = PUZZLE["puzzle"], unriddle.alphametics
    documented = {
        "game": (game, "name length symbols score is_legal candidates notices"),
        "clue": (game.score("RRO", "ROY"), "exact misplaced tiles"),
        "rank": (ranking, "status guess remaining candidates as_dict _repr_html_"),
        "row": (ranking[0], "guess expected_left worst bits could_win"),
        "bench": (unriddle.bench(game), figures),
        "tree": (unriddle.tree(game), f"{figures} first lower_bound nodes proof text save"),
        "review": (review, "turns luck guesses_lost engine_game as_dict _repr_html_"),
        "turn": (review.turns[0], " ".join(review.as_dict()["turns"][0])),
        "widget": (unriddle.notebook.play(game), "moves"),
        "solutions": (alphametics.solve(puzzle), "complete reason"),
        "explanation": (alphametics.explain(puzzle), "steps grade complete summary"),
        "check": (alphametics.check(puzzle, {}), "status text letters"),
        "hint": (alphametics.hint(puzzle), "kind text letter digit"),
    }
    return {
        f"{kind}.{name}": signature(value) if callable(value := getattr(result, name)) else []
        for kind, (result, listed) in documented.items()
        for name in listed.split()
    }


def flags():
    """Each flag, and each of its choices."""
    found = {}
    for command in COMMANDS:
        text = cli(*command.split(), "--help").out.partition("Options:")[2]
        choices = re.findall(r"(--[a-z-]+) \[([a-z|-]+)\]", text)
        found[command] = sorted(
            {*re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text)}
            | {f"{flag} {choice}" for flag, each in choices for choice in each.split("|")}
        )
    return found


def paths(value, path=""):
    """Where a JSON value holds something, and of what type."""
    if isinstance(value, dict):
        # Capitals and digits are letters of a puzzle, and numbers of guesses.
        named = {key if key.islower() else "*": each for key, each in value.items()}
        return {found for key, each in named.items() for found in paths(each, f"{path}.{key}")}
    if isinstance(value, list):
        return {path} | {found for each in value for found in paths(each, f"{path}[]")}
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return {path} if value is None else {path, f"{path}: {kind}"}


def json_keys():
    small = "mastermind --length 3 --colors 3"
    player = Path(__file__).parents[1] / "examples" / "players" / "first_fit.py"
    with tempfile.TemporaryDirectory() as folder:
        words = Path(folder, "words.txt")
        words.write_text("send\nmore\nmoney\n")
        places = {"TREE": Path(folder, "tree.json"), "WORDS": words, "PLAYER": player}
        lines = (
            *("games", "score wordle added dread", "solve wordle crane:--Y-G"),
            *(f"solve {small} RRO:1,1 RRO:1,0", f"review {small} RRO YYY ROY"),
            *(f"bench {small} --sample 9", "bench wordle --sample 2"),
            *(f"bench {small} --player PLAYER", f"tree {small} RRO:1,1 -o TREE"),
            *(f"verify {small} TREE", "alphametic solve TO+GO=OUT", "alphametic compose WORDS"),
            *("alphametic explain TO+GO=OUT", "alphametic explain TO+GO=OUT --hint"),
        )
        found = {
            line: cli(*(places.get(word, word) for word in line.split()), "--json").json
            for line in lines
        }
        found["TREE"] = json.loads(places["TREE"].read_text())
    return {line: sorted(paths(printed)) for line, printed in found.items()}


def routes():
    with client() as server:
        found = {route: post(server, route, body) for route, body in REQUESTS.items()}
        found["games"] = server.get("/api/v1/games").json()
        described = server.get("/api/v1/openapi.json").json()["paths"]
    operations = [
        f"{method} {path} {route['operationId']}"
        for path, methods in described.items()
        for method, route in methods.items()
    ]
    return {route: sorted(paths(reply)) for route, reply in found.items()} | {"": operations}


def fingerprints():
    weighted = {"größe": 5, "grüße": 1, "bäume": 2.5}
    every = ["".join(code) for code in product("abc", repeat=3)]
    games = {
        **{f"{name} {options}": unriddle.game(name, **options) for name, options in SETUPS},
        "own answers": unriddle.game("wordle", answers=weighted, guesses=["crane"]),
        "own guesses": unriddle.game("wordle", guesses=["crane", "zzzzz"]),
        "defined": unriddle.define_game("x", symbols="abc", secrets=every[:9], guesses=every),
        "defined counts": unriddle.define_game("x", symbols="abc", secrets=every, clue="counts"),
    }
    # The first release had the first edition of the built-in list.
    return {name: [*game.editions()][-1].fingerprint for name, game in games.items()}


def secrets(recorded=None):
    """The secret and the challenge code behind each host. A ticket is random, so it is reused."""
    found = {}
    with client() as server:
        for name, options in SETUPS:
            key, setup = f"{name} {options}", {"setup": {"game": name, "options": options}}
            hosts = recorded[key] if recorded else (*HOSTS, post(server, "play", setup)["host"])
            found[key] = {
                host: [ended["view"]["secret"], ended["challenge"]]
                for host in hosts
                for ended in [post(server, "play", setup | {"host": host, "gave_up": True})]
            }
    return found


def proof(arguments):
    arguments += " --edition 1" * arguments.startswith("wordle")
    tree = cli("tree", *arguments.split(), "--strategy", "optimal", "--threads", 1, "--json").json
    return {key: tree[key] for key in ("first", "total", "nodes")}


SURFACES = (names, attributes, flags, json_keys, routes)

if __name__ == "__main__":
    record = {each.__name__: each() for each in (*SURFACES, fingerprints, secrets)}
    record["proofs"] = {arguments: proof(arguments) for arguments in PROOFS}
    sections = (
        f'"{title}": {{\n'
        + ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in rows.items())
        for title, rows in record.items()
    )
    sys.stdout.write("{\n" + "\n},\n".join(sections) + "\n}\n}\n")
