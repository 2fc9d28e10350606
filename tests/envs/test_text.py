"""The text environment reads replies, enforces the rules, and deals its secrets repeatably."""

import re
import subprocess
import sys
from collections import Counter
from copy import deepcopy

import pytest

import unriddle
from unriddle.envs import TextEnv
from unriddle.envs._dealer import Dealer


def secret_of(env, seed):
    env.reset(seed=seed)
    while not (step := env.step(""))[2]:
        pass
    return step[3]["secret"]


def test_every_game_can_be_won_by_following_the_engine(game):
    if game.guesses.count().size > 10**6 and game.family.symmetric:
        game = unriddle.game("mastermind", length=7, colors=8, max_guesses=0)
    env, done = TextEnv(game, reward="guesses"), False
    prompt, total = env.reset(seed=1), 0
    rules, _, given = prompt.partition("\nThis has been played for you:\n")
    moves = [row.split(": ") for row in given.splitlines()]
    assert len(moves) == game.given_rows
    while not done:
        step = unriddle.solve(game, moves)
        answer, reward, done, info = env.step(
            f"So: <guess>{getattr(step, 'guess', None) or step.secret}</guess>"
        )
        moves.append((info["guess"], info["clue"]))
        total += reward
    guesses = len(moves) - game.given_rows
    assert info["won"] and total == -guesses and f"You won in {guesses} guess" in answer
    assert "<guess>" in rules
    for again in env.reset(seed=2), env.reset():
        assert again.startswith(rules) if given else again == rules


@pytest.mark.parametrize(
    "reply",
    [
        *("crane", " CRANE\n", "**Crane**.", '"crane"', "C R A N E", "[crane]", "I try [ Crane ]!"),
        *("<guess>crane</guess>", "<GUESS> [crane] </GUESS> or [slate]", "Guess: crane"),
        "<guess>slate</guess>, no, <guess>crane</guess> I think",
        "Between <guess> and </guess>, I put <guess>\ncrane\n</guess>",
        "[slate] was poor, so [crane]",
        "<think>maybe <guess>slate</guess></think>\ncrane",
        *("Let me think.\nslate is out\n\ncrane\n", "My next guess is CRANE."),
    ],
)
def test_the_usual_forms_are_read(reply):
    env = TextEnv("wordle")
    env.reset(seed=1)
    assert env.step(reply)[3]["guess"] == "crane"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        *((reply, "no guess was found") for reply in ("", "no idea, sorry", "crane is my guess")),
        *(
            (reply, "no guess was found")
            for reply in ("<guess></guess>", "<guess> " * 10**5, "[" * 10**6)
        ),
        ("I do not really think", "no guess was found"),
        ("<guess>cranes</guess>", "has 6 letters, but this game needs 5"),
        ("[xqzvj]", "'xqzvj' is not in the word list"),
        ("<guess>cr\x1bne</guess>", r"\x1b"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_unusable_replies_get_their_cause_and_end_the_game(reply, cause):
    env = TextEnv("wordle", max_illegal=2)
    assert "2 end the game" in env.reset(seed=1)
    answer, reward, done, info = env.step(reply)
    assert cause in answer and "6 guesses left" in answer and "\x1b" not in answer
    assert (reward, done, info) == (
        0,
        False,
        {"guess": "", "clue": "", "legal": False, "won": False},
    )
    answer, reward, done, info = env.step(reply)
    assert (reward, done, info["won"]) == (0, True, False) and info["secret"] in answer
    with pytest.raises(unriddle.UnriddleError, match="call reset first"):
        env.step("crane")


def test_hard_mode_is_stated_and_enforced():
    env = TextEnv("wordle", answers=["crane"], guesses=["crush", "moist"], mode="hard")
    assert "must keep every letter" in env.reset()
    assert env.step("crush")[0] == "crush: GG---\n5 guesses left."
    assert "hard mode" in env.step("moist")[0]


def test_games_with_the_same_clues_look_the_same():
    env, seen = TextEnv("wordle", reward="regret"), {}
    for seed in range(150):
        secret = secret_of(env, seed)
        steps = [env.reset(seed=seed), env.step("fuzzy"), env.step("qqqqq"), env.step("vivid")]
        clues = steps[1][3]["clue"], steps[3][3]["clue"]
        assert seen.setdefault(clues, steps) == steps
        assert not re.search(rf"\b{secret}\b", str(steps[1:]))
    assert len(seen) < 50


def test_seeds_repeat_and_go_on():
    def secrets(seed):
        env = TextEnv("wordle")
        return [secret_of(env, each) for each in (seed, None, None)]

    assert secrets(7) == secrets(7) != secrets(8) and len(set(secrets(7))) == 3


def test_a_seed_and_a_split_deal_the_same_everywhere():
    dealt = [secret_of(TextEnv("mastermind", split=split), 1) for split in ("all", "train", "test")]
    assert dealt == ["GORB", "GPYO", "BGRP"]


def test_a_copy_plays_on_by_itself():
    env = TextEnv("wordle", reward="regret")
    env.reset(seed=1)
    env.step("crane")
    twin = deepcopy(env)
    assert [twin.step("moist"), secret_of(twin, None)] == [env.step("moist"), secret_of(env, None)]


def test_training_and_test_secrets_are_apart(game):
    def dealt(split):
        dealer = Dealer(game, split)
        dealer.seed(1)
        secrets = [game.alphabet.decode(code) for row in dealer.deal(300) for code in row]
        assert all(secret in game.secrets for secret in secrets[:20])
        return {equal for secret in secrets for equal in game.rule.secrets_won_by(secret)}

    try:
        assert not dealt("train") & dealt("test")
    except unriddle.UnriddleError as error:
        assert game.secrets.count().size < 15 and "too few secrets" in str(error)


def test_secrets_are_drawn_by_weight_and_boards_differ():
    dealer = Dealer(unriddle.define_game("odds", secrets={"aa": 3, "ab": 1}), "all")
    dealer.seed(1)
    assert dealer.deal(10_000)[:, 0, 1].mean() == pytest.approx(0.25, abs=0.02)
    dealer = Dealer(unriddle.game("mastermind", length=1, colors=3, boards=3), "all")
    dealer.seed(1)
    orders = Counter(map(bytes, dealer.deal(6000)))
    assert len(orders) == 6 and min(orders.values()) > 880
    assert all(len(set(order)) == 3 for order in orders)


@pytest.mark.parametrize(
    ("game", "settings", "cause"),
    [
        ("wordle", {"reward": "speed"}, "reward must be one of"),
        ("wordle", {"split": "dev"}, "split must be one of"),
        ("wordle", {"max_illegal": 0}, "max_illegal must be from 1"),
        ("wordle", {"colours": 3}, "no option 'colours'"),
        (unriddle.game("bagels"), {"length": 3}, "give its name"),
        (5, {}, "a game or its name"),
    ],
)
def test_bad_settings_are_named(game, settings, cause):
    with pytest.raises(unriddle.UnriddleError, match=cause):
        TextEnv(game, **settings)


def test_it_needs_no_extra():
    program = "import sys; sys.modules['gymnasium'] = None; "
    program += "import unriddle; print(unriddle.envs.TextEnv().reset())"
    assert b"Wordle" in subprocess.run([sys.executable, "-c", program], capture_output=True).stdout
