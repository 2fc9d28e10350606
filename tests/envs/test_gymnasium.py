"""The Gymnasium environments keep to its interface, and the vector form matches the single one."""

import re
import subprocess
import sys
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import unriddle
import unriddle.envs
from unriddle.envs._dealer import Dealer

ID = "unriddle/Game-v0"


def test_the_checker_has_nothing_to_say(game):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        env = gymnasium.make(ID, game=game)
        check_env(env.unwrapped)
        env.reset(seed=1)
        assert env.step(env.action_space.sample())[0] in env.observation_space


def test_a_win_on_the_last_guess_is_paid_and_told_from_a_loss():
    env = gymnasium.make(ID, game="mastermind", length=1, colors=3, max_guesses=2)
    endings = set()
    for seed in range(30):
        env.reset(seed=seed)
        if not env.step(0)[2]:
            seen, reward, terminated, truncated, info = env.step(1)
            assert seen["guesses"].tolist() == [[1], [2]] and seen["turn"] == 2
            endings.add((reward, terminated, truncated, info["clue"], *seen["clues"][1]))
    assert endings == {(1, True, False, "1,0", 2, 1), (0, True, False, "0,0", 1, 1)}


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_a_mask_holds_just_the_legal_guesses(mode):
    game = unriddle.game("nerdle", length=6, mode=mode)
    env, moves = gymnasium.make(ID, game=game).unwrapped, []
    info = env.reset(seed=3)[1]
    for _ in range(2):
        info = env.step(np.flatnonzero(info["action_mask"])[0])[4]
        moves.append((info["guess"], info["clue"]))
        legal = [game.is_legal(guess, moves) for guess in env.guesses]
        assert env.action_masks().tolist() == info["action_mask"].tolist() == legal
    assert all(legal) == (mode == "normal")


@pytest.mark.parametrize("reward", ["win", "guesses", "information", "regret"])
def test_the_vector_form_plays_as_single_games_do(game, reward, monkeypatch):
    slow = game.guesses.count().size > 2000 or game.boards > 1
    count, steps = (2, 3) if slow and reward in ("information", "regret") else (6, 25)
    settings = {"game": game, "reward": reward, "max_illegal": 2}
    many = gymnasium.make_vec(ID, num_envs=count, **settings)
    singles = [gymnasium.make(ID, **settings).unwrapped for _ in range(count)]
    many.action_space.seed(1)
    many.reset(seed=1)

    def restart(at):
        secrets = tuple(map(game.alphabet.decode, many._secrets[at]))
        monkeypatch.setattr(Dealer, "deal_one", lambda _: secrets)
        seeds = many._seeds[at : at + 1]
        with monkeypatch.context() as patch:
            patch.setattr(Dealer, "deal_seeds", lambda *_: seeds)
            return singles[at].reset()[0], 0, False, False, {}

    for at in range(count):
        restart(at)
    over = np.zeros(count, bool)
    for _ in range(steps):
        actions = many.action_space.sample()
        seen, rewards, over_now, truncated, info = many.step(actions)
        assert seen in many.observation_space
        masks = many.guesses and many.action_masks()
        for at, single in enumerate(singles):
            own, *outcome, facts = restart(at) if over[at] else single.step(actions[at])
            assert all((own[name] == seen[name][at]).all() for name in seen)
            assert outcome == [pytest.approx(rewards[at]), over_now[at], truncated[at]]
            facts.pop("action_mask", None)
            assert facts == {k: info[k][at] for k in info if k[0] != "_" and info[f"_{k}"][at]}
            assert masks is None or (masks[at] == single.action_masks()).all()
        over = over_now


def test_gymnasiums_vector_wrappers_count_whole_games():
    envs = gymnasium.make_vec(ID, num_envs=50, game="mastermind", colors=2, reward="guesses")
    envs, ended = DictInfoToList(RecordEpisodeStatistics(envs)), []
    envs.reset(seed=1)
    envs.action_space.seed(1)
    for _ in range(30):
        ended += [i for i in envs.step(envs.action_space.sample())[4] if "episode" in i]
    assert {info["won"] for info in ended} == {True, False}
    assert all(-i["episode"]["r"] == i["episode"]["l"] + (not i["won"]) for i in ended)


def test_a_reset_may_keep_some_games():
    envs = gymnasium.make_vec(ID, num_envs=2, game="wordle")
    envs.reset(seed=1)
    envs.step(np.array([0, 0]))
    assert envs.reset(options={"reset_mask": np.array([True, False])})[0]["turn"].tolist() == [0, 1]


@pytest.mark.parametrize("action", [-1, 1296, 1.0, "RROO", [1, 2], None])
def test_an_action_outside_the_space_is_refused(action):
    env, envs = gymnasium.make(ID, game="mastermind"), gymnasium.make_vec(ID, 1, game="mastermind")
    for each, given in (env.unwrapped, action), (envs, [action]):
        with pytest.raises(unriddle.UnriddleError, match="call reset first"):
            each.step(given)
        each.reset(seed=1)
        with pytest.raises(unriddle.UnriddleError, match=r"must be in Discrete\(1296\)"):
            each.step(given)


def test_the_tabular_agent_comes_within_two_percent_of_the_optimum():
    example = Path(__file__).parents[2] / "examples" / "agents" / "tabular.py"
    printed = subprocess.run([sys.executable, example], capture_output=True, text=True, check=True)
    mean, least = map(float, re.findall(r"\d\.\d+", printed.stdout))
    assert least == round(73 / 27, 3) and mean == pytest.approx(least, rel=0.02)
