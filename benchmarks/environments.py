"""Measure the environments in which agents play, for reinforcement learning.

One table gives their steps a second, beside TextArena's Mastermind. Another gives the speed of the
reward `regret`, which is the guesses that a move wastes beside the best one. With --memory, this
instead checks that memory stays level over a million games.
"""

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

# The games that a vector environment plays at once.
VECTOR_GAMES = 4096


def text_rate(reset, step, replies):
    """Return the steps in a CPU second, with the resets that they need.

    `reset(seed)` starts a game, and `step(reply)` returns whether it has ended.
    """
    done, start = True, time.process_time()
    for seed, reply in enumerate(replies):
        if done:
            reset(seed)
        done = step(reply)
    return len(replies) / (time.process_time() - start)


def textarena_timer():
    """Return a function that measures the steps a second of TextArena's Mastermind."""
    # Its own class, without the wrappers that would slow it, and with our rules.
    env = MastermindEnv(max_turns=10, duplicate_numbers=True)
    replies = [f"I try [{' '.join(random.choices('123456', k=4))}]" for _ in range(50_000)]

    def step(reply):
        env.get_observation()
        return env.step(reply)[0]

    return lambda: text_rate(lambda seed: env.reset(1, seed), step, replies)


def text_timer(game, steps=50_000, **settings):
    """Return a function that measures the steps a second of `TextEnv`, on random guesses."""
    env, guesses = TextEnv(game, **settings), list(game.guesses)

    def rate():
        replies = [f"I try <guess>{guess}</guess>" for guess in random.choices(guesses, k=steps)]
        return text_rate(env.reset, lambda reply: env.step(reply)[2], replies)

    return rate


def vector_timer(game):
    """Return a function that measures the steps a second of the vector environment."""
    envs = gymnasium.make_vec("unriddle/Game-v0", num_envs=VECTOR_GAMES, game=game)
    envs.reset(seed=1)
    actions = [envs.action_space.sample() for _ in range(500)]

    def rate():
        start = time.process_time()
        # A step that only starts the next game is not counted.
        steps = sum(np.count_nonzero(envs.step(batch)[4]["legal"]) for batch in actions)
        return steps / (time.process_time() - start)

    return rate


def speed_rows():
    """Yield each environment's median rate over five rounds, and its ratio to TextArena's."""
    timers = {"TextArena, Mastermind": textarena_timer()}
    for name in "mastermind", "wordle":
        timers |= {
            f"`TextEnv`, {name}": text_timer(unriddle.game(name)),
            f"Vector, {name}": vector_timer(name),
        }
    rounds = [[timer() for timer in timers.values()] for _ in range(5)]
    rates = list(map(median, zip(*rounds, strict=True)))
    for name, rate in zip(timers, rates, strict=True):
        yield name, f"{rate:,.0f}", f"{rate / rates[0]:.1f}"


def random_games(game, count, chance_of_fitting):
    """Return the seed and the guesses of `count` games, each with a random opener.

    A later guess is drawn from those that fit the clues with the given chance, or else from all.
    """
    secrets, guesses, played = list(game.secrets), list(game.guesses), []
    for seed in random.sample(range(10**9), count):
        env, moves, done = TextEnv(game), [], False
        env.reset(seed=seed)
        while not done:
            if not moves:
                choices = secrets
            elif random.random() < chance_of_fitting:
                choices = list(game.candidates(moves))
            else:
                choices = guesses
            guess = random.choice(choices)
            _, _, done, info = env.step(guess)
            moves.append((guess, info["clue"]))
        played.append((seed, [guess for guess, _ in moves]))
    return played


def replay_with_regret(game, games, **settings):
    """Replay games under the reward `regret`, and return the `info` of every step."""
    env, infos = TextEnv(game, reward="regret", **settings), []
    for seed, guesses in games:
        env.reset(seed=seed)
        infos += [env.step(guess)[3] for guess in guesses]
    return infos


def regret_rows(games):
    """Yield the speed of regret, and the share that is exact, for each game and kind of player."""
    for name, game in games.items():
        for player, chance_of_fitting in ("fit the clues", 1), ("are random", 0):
            # These games warm the caches, and are not timed.
            replay_with_regret(game, random_games(game, 300, chance_of_fitting))
            fresh = random_games(game, 1000, chance_of_fitting)
            start = time.process_time()
            infos = replay_with_regret(game, fresh)
            rate = len(infos) / (time.process_time() - start)
            yield name, player, f"{rate:,.0f}", f"{mean(info['exact'] for info in infos):.0%}"


def memory_rows():
    """Yield the peak megabytes after 100,000 and 1,000,000 games, for each reward.

    Each game is two random guesses, and then a reply that gives it up.
    """
    guesses = list(unriddle.game("mastermind").guesses)
    for reward in "win", "regret":
        env, peaks = TextEnv("mastermind", reward=reward, max_illegal=1), []
        for episode in range(1, 1_000_001):
            env.reset()
            for reply in (*random.choices(guesses, k=2), ""):
                _, _, done, _ = env.step(reply)
                if done:
                    break
            if episode in (100_000, 1_000_000):
                peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
        yield reward, *peaks


if __name__ == "__main__":
    random.seed(1)
    if "--memory" in sys.argv:
        table(("Reward", "MB after 100,000 games", "After 1,000,000"), memory_rows())
        sys.exit()
    table(("Environment", "Steps a CPU second", "Ratio"), speed_rows())
    games = {"Built-in": unriddle.game("wordle")}
    if lists := published_lists():
        games["Published"] = unriddle.game("wordle", answers=lists[0], guesses=lists[1])
    table(("List", "Later guesses", "Regrets a CPU second", "Exact"), regret_rows(games))
