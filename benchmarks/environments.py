"""The environments beside TextArena's Mastermind, the speed of regret, and memory."""

import random
import resource
import sys
import time
from statistics import mean, median

import gymnasium
import numpy as np
from harness import published_lists, table
from textarena.envs.Mastermind.env import MastermindEnv

import unriddle
from unriddle.envs import TextEnv

GAMES = 4096


def text_rate(reset, step, replies):
    """Steps a CPU second, with the resets that they need."""
    done, start = True, time.process_time()
    for seed, reply in enumerate(replies):
        if done:
            reset(seed)
        done = step(reply)
    return len(replies) / (time.process_time() - start)


def arena():
    # Its own class, without the wrappers that would slow it, and with our rules.
    env = MastermindEnv(max_turns=10, duplicate_numbers=True)
    replies = [f"I try [{' '.join(random.choices('123456', k=4))}]" for _ in range(50_000)]

    def step(reply):
        env.get_observation()
        return env.step(reply)[0]

    return lambda: text_rate(lambda seed: env.reset(1, seed), step, replies)


def text(game, steps=50_000, **settings):
    env, guesses = TextEnv(game, **settings), list(game.guesses)

    def rate():
        replies = [f"I try <guess>{guess}</guess>" for guess in random.choices(guesses, k=steps)]
        return text_rate(env.reset, lambda reply: env.step(reply)[2], replies)

    return rate


def vector(game):
    envs = gymnasium.make_vec("unriddle/Game-v0", num_envs=GAMES, game=game)
    envs.reset(seed=1)
    actions = [envs.action_space.sample() for _ in range(500)]

    def rate():
        start = time.process_time()
        # A step that only starts the next game is not counted.
        steps = sum(np.count_nonzero(envs.step(each)[4]["legal"]) for each in actions)
        return steps / (time.process_time() - start)

    return rate


def speeds():
    runs = {"TextArena, Mastermind": arena()}
    for name in "mastermind", "wordle":
        runs |= {f"`TextEnv`, {name}": text(unriddle.game(name)), f"Vector, {name}": vector(name)}
    rounds = [[run() for run in runs.values()] for _ in range(5)]
    rates = list(map(median, zip(*rounds, strict=True)))
    for name, rate in zip(runs, rates, strict=True):
        yield name, f"{rate:,.0f}", f"{rate / rates[0]:.1f}"


def games_of(game, count, fitting):
    """Seeded games with a random opener. Later guesses fit the clues with this chance."""
    secrets, guesses, played = list(game.secrets), list(game.guesses), []
    for seed in random.sample(range(10**9), count):
        env, moves, done = TextEnv(game), [], False
        env.reset(seed=seed)
        while not done:
            fits = moves and random.random() < fitting
            guess = random.choice(
                list(game.candidates(moves)) if fits else guesses if moves else secrets
            )
            _, _, done, info = env.step(guess)
            moves.append((guess, info["clue"]))
        played.append((seed, [guess for guess, _ in moves]))
    return played


def judged(game, games, **settings):
    env, infos = TextEnv(game, reward="regret", **settings), []
    for seed, guesses in games:
        env.reset(seed=seed)
        infos += [env.step(guess)[3] for guess in guesses]
    return infos


def regrets(games):
    for name, game in games.items():
        for player, fitting in ("fit the clues", 1), ("are random", 0):
            judged(game, games_of(game, 300, fitting))
            fresh = games_of(game, 1000, fitting)
            start = time.process_time()
            infos = judged(game, fresh)
            rate = len(infos) / (time.process_time() - start)
            yield name, player, f"{rate:,.0f}", f"{mean(info['exact'] for info in infos):.0%}"


def memory():
    """Each game is two random guesses, and then a reply that gives it up."""
    guesses = list(unriddle.game("mastermind").guesses)
    for reward in "win", "regret":
        env, peaks = TextEnv("mastermind", reward=reward, max_illegal=1), []
        for episode in range(1, 1_000_001):
            env.reset()
            any(env.step(reply)[2] for reply in (*random.choices(guesses, k=2), ""))
            if episode in (100_000, 1_000_000):
                peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
        yield reward, *peaks


if __name__ == "__main__":
    random.seed(1)
    if "--memory" in sys.argv:
        table(("Reward", "MB after 100,000 games", "After 1,000,000"), memory())
        sys.exit()
    table(("Environment", "Steps a CPU second", "Ratio"), speeds())
    games = {"Built-in": unriddle.game("wordle")}
    if lists := published_lists():
        games["Published"] = unriddle.game("wordle", answers=lists[0], guesses=lists[1])
    table(("List", "Later guesses", "Regrets a CPU second", "Exact"), regrets(games))
