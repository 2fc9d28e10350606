"""Q-learning on Mastermind with three pegs and three colours, beside the proved optimum."""

from collections import defaultdict
from itertools import count

import gymnasium
import numpy as np

import unriddle
import unriddle.envs

GAMES, ACTIONS, MOST_STATES = 1024, 27, 1_000_000
game = unriddle.game("mastermind", length=3, colors=3, max_guesses=5)
envs = gymnasium.make_vec("unriddle/Game-v0", num_envs=GAMES, game=game, reward="guesses")
numbers = defaultdict(count().__next__)
# Every guess looks like a win until it has been tried, which makes the agent explore.
values, visits = np.full((MOST_STATES, ACTIONS), -1.0), np.zeros((MOST_STATES, ACTIONS))


def states_in(observation):
    rows = np.hstack([observation[name].reshape(GAMES, -1) for name in ("guesses", "clues")])
    return np.array([numbers[row.tobytes()] for row in rows])


def play(steps, seed, learning):
    """The mean number of guesses in each first game."""
    random, states = np.random.default_rng(seed), states_in(envs.reset(seed=seed)[0])
    over, counting, guesses = np.zeros(GAMES, bool), np.ones(GAMES, bool), 0
    for _ in range(steps):
        noise = random.gumbel(size=(GAMES, ACTIONS)) * 0.05 * learning
        actions = (values[states] + noise).argmax(axis=1)
        observation, rewards, won, lost, _ = envs.step(actions)
        following, ended = states_in(observation), won | lost
        targets = rewards + ~ended * values[following].max(axis=1)
        # The step after a game's end only starts the next.
        for at in np.flatnonzero(~over & learning):
            cell = states[at], actions[at]
            visits[cell] += 1
            values[cell] += (targets[at] - values[cell]) * 4 / (3 + visits[cell])
        guesses -= rewards[counting].sum()
        states, over, counting = following, ended, counting & ~ended
    return guesses / GAMES


play(4000, seed=0, learning=True)
mean = np.mean([play(5, seed, learning=False) for seed in range(1, 201)])
least = unriddle.tree(game, strategy="optimal").mean
print(f"The agent takes {mean:.3f} guesses, and the proved optimum is {least:.3f}.")
