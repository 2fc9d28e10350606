"""Every front end tells the same story of the games in recorded.json."""

import json
from dataclasses import asdict

import gymnasium
import numpy as np
import pytest
import record_playthroughs
from support import BASE_GAMES, cli

import unriddle
from unriddle.api import play as play_routes
from unriddle.api import solve as solve_routes
from unriddle.envs import TextEnv
from unriddle.envs._dealer import Dealer

RECORDS = json.loads(record_playthroughs.PATH.read_text("utf-8"))


def title(record):
    return " ".join([record["game"], *flags(record)])


def flags(record):
    return [
        f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
        for name, value in record["options"].items()
    ]


def setup_of(record):
    return {"game": record["game"], "options": record["options"]}


def game_of(record):
    return unriddle.game(record["game"], **record["options"])


def column(record, key):
    return [turn[key] for turn in record["turns"]]


def played(record):
    """The guesses as a review needs them, which is with every row's clue if those were drawn."""
    if "seed" not in record:
        return column(record, "guess")
    return [
        *map(tuple, record["given"]),
        *((turn["guess"], turn["clue"]) for turn in record["turns"]),
    ]


@pytest.fixture(params=RECORDS, ids=title)
def record(request):
    return request.param


@pytest.fixture
def dealt(record, monkeypatch):
    """Makes the environments deal the recorded secrets."""
    game, secrets = game_of(record), record["secrets"]
    codes = game.alphabet.encode_all(secrets, game.length)
    monkeypatch.setattr(Dealer, "deal", lambda _, games: np.array([codes] * games))
    monkeypatch.setattr(Dealer, "deal_one", lambda _: tuple(secrets))
    monkeypatch.setattr(
        Dealer, "deal_seeds", lambda _, games: np.full(games, record.get("seed", 0), np.uint64)
    )
    return game


def test_every_game_and_mode_is_recorded():
    assert [(each["game"], each["options"]) for each in RECORDS] == [*record_playthroughs.setups()]
    assert {each["game"] for each in RECORDS} == set(BASE_GAMES)


def test_the_library_the_command_and_the_api_give_the_recorded_advice(record):
    moves = [*record.get("given", ())]
    for turn in record["turns"]:
        table = unriddle.rank(game_of(record), moves)
        assert (table.guess, table.remaining) == (turn["advice"], turn["remaining"])
        for key in "expected_guesses", "win_chance", "exact":
            assert getattr(table[0], key) == pytest.approx(turn[key], abs=1e-6)

        typed = [f"{guess}:{clue}" for guess, clue in moves]
        assert cli("solve", *title(record).split(), *typed, "--json").json == table.as_dict()

        sent = [{"guess": guess, "clue": clue} for guess, clue in moves]
        reply = solve_routes.solve({"setup": setup_of(record), "moves": sent})
        assert reply.suggestions == list(table)
        moves.append((turn["guess"], turn["clue"]))


def test_the_library_the_command_and_the_api_give_the_recorded_review(record):
    secret = ",".join(record["secrets"])
    review = unriddle.review(game_of(record), played(record), secret).as_dict()
    guesses = [row if isinstance(row, str) else ":".join(row) for row in played(record)]
    assert review["won"] == record["won"]
    for key, recorded in ("clue", "clue"), ("engine_guess", "advice"), ("exact", "exact_loss"):
        assert column(review, key) == column(record, recorded)
    assert column(review, "guesses_lost") == pytest.approx(column(record, "guesses_lost"), abs=1e-6)

    printed = cli("review", *title(record).split(), *guesses, "--secret", secret, "--json").json
    assert printed == review

    reply = solve_routes.review({"setup": setup_of(record), "guesses": guesses, "secret": secret})
    assert [asdict(each.turn) for each in reply.turns] == review["turns"]


def test_the_command_and_the_api_host_the_recorded_game(record):
    guesses, secret = column(record, "guess"), ",".join(record["secrets"])
    if game_of(record).adversary:
        host, named = "random", record["game"]
    else:
        host = named = play_routes.challenge({"setup": setup_of(record), "secret": secret}).code
    body = {"setup": setup_of(record), "host": host, "guesses": guesses}
    view = play_routes.play(body, bytes(32)).view
    assert [row.clue for row in view.rows[view.given_rows :]] == column(record, "clue")
    assert view.status == ("won" if record["won"] else "lost")

    shown = cli("play", named, typed="\n".join([*guesses, "n"])).out
    assert view.share in shown


def test_the_environments_give_the_recorded_clues(record, dealt):
    text = TextEnv(dealt)
    single = gymnasium.make("unriddle/Game-v0", game=dealt).unwrapped
    vector = gymnasium.make_vec("unriddle/Game-v0", num_envs=2, game=dealt)
    for env in text, single, vector:
        env.reset()
    for turn in record["turns"]:
        guess = turn["guess"]
        action = single.guesses.index(guess) if single.guesses else dealt.alphabet.encode(guess)
        _, _, done, info = text.step(guess)
        assert info["clue"] == turn["clue"]
        assert single.step(action)[4]["clue"] == turn["clue"]
        assert vector.step(np.array([action, action]))[4]["clue"].tolist() == [turn["clue"]] * 2
    assert done and info["won"] == record["won"]


def test_grade_agrees_with_the_environment(record, dealt, tmp_path):
    env = TextEnv(dealt, reward="regret")
    env.reset()
    infos = [env.step(guess)[3] for guess in column(record, "guess")]

    secrets = record["secrets"]
    line = {"secret": secrets if dealt.boards > 1 else secrets[0], "seed": record.get("seed")}
    path = tmp_path / "game.jsonl"
    path.write_text(json.dumps(line | {"guesses": column(record, "guess")}))
    graded = cli("grade", *title(record).split(), path, "--json").json
    assert graded["won"] == record["won"]
    assert graded["regret"] == pytest.approx(sum(info["regret"] for info in infos))


def test_an_exact_regret_is_the_reviews_exact_loss(record, dealt):
    env = TextEnv(dealt, reward="regret")
    env.reset()
    for turn in record["turns"]:
        info = env.step(turn["guess"])[3]
        if info["exact"] and turn["exact_loss"]:
            assert info["regret"] == pytest.approx(turn["guesses_lost"], abs=1e-4)
