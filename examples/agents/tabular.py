"""Learn Mastermind with three pegs and three colours by Q-learning, beside the proved optimum.

A state is the guesses and clues so far, and an action is a guess. Each guess is rewarded with -1.
"""

from collections import defaultdict
from itertools import count

import gymnasium
import numpy as np

import unriddle
import unriddle.envs

GAMES = 1024  # They are played at once.
ACTIONS = 3**3
MAX_STATES = 1_000_000
EXPLORATION_NOISE = 0.05

game = unriddle.game("mastermind", length=3, colors=3, max_guesses=5)
envs = gymnasium.make_vec("unriddle/Game-v0", num_envs=GAMES, game=game, reward="guesses")
# Each state is given the next number when it is first seen.
state_numbers = defaultdict(count().__next__)
# Every guess looks like a win until it has been tried, which makes the agent explore.
values = np.full((MAX_STATES, ACTIONS), -1.0)
visits = np.zeros((MAX_STATES, ACTIONS))


def states_in(observation):
    """Return the number of each game's state."""
    rows = np.hstack([observation[name].reshape(GAMES, -1) for name in ("guesses", "clues")])
    return np.array([state_numbers[row.tobytes()] for row in rows])


def learn(state, action, target):
    """Move an action's value towards a target, by a step that shrinks with each visit."""
    visits[state, action] += 1
    values[state, action] += (target - values[state, action]) * 4 / (3 + visits[state, action])


def play(steps, seed, learning):
    """Play some steps in every environment, and return the mean guesses of their first games."""
    rng = np.random.default_rng(seed)
    observation, _ = envs.reset(seed=seed)
    states = states_in(observation)
    restarting = np.zeros(GAMES, bool)
    in_first_game = np.ones(GAMES, bool)
    guesses = 0
    for _ in range(steps):
        scores = values[states]
        if learning:
            scores = scores + rng.gumbel(size=(GAMES, ACTIONS)) * EXPLORATION_NOISE
        actions = scores.argmax(axis=1)
        observation, rewards, won, lost, _ = envs.step(actions)
        next_states, ended = states_in(observation), won | lost
        if learning:
            targets = rewards + np.where(ended, 0, values[next_states].max(axis=1))
            # The step after a game's end only starts the next.
            for index in np.flatnonzero(~restarting):
                learn(states[index], actions[index], targets[index])
        guesses -= rewards[in_first_game].sum()
        in_first_game &= ~ended
        states, restarting = next_states, ended
    return guesses / GAMES


play(4000, seed=0, learning=True)
mean = np.mean([play(5, seed, learning=False) for seed in range(1, 201)])
least = unriddle.tree(game, strategy="optimal").mean
print(f"The agent takes {mean:.3f} guesses, and the proved optimum is {least:.3f}.")
