"""Every game as an environment for an agent that learns, or for a language model.

There are three environments, which share their rules, settings and rewards:

- `TextEnv` plays in words, for language models, and needs no other package.
- `gymnasium.make("unriddle/Game-v0", game="wordle")` plays one game at a time, in numbers.
- `gymnasium.make_vec("unriddle/Game-v0", num_envs=4096, game="wordle")` plays many at once.

Importing this package registers "unriddle/Game-v0", if Gymnasium is installed. `help(TextEnv)`
lists the settings, and docs/environments.md is the full guide.
"""

from importlib.util import find_spec

from unriddle.envs._text import TextEnv

__all__ = ["TextEnv"]

# Gymnasium is an optional extra.
if find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "unriddle/Game-v0",
        entry_point="unriddle.envs._single:GameEnv",
        vector_entry_point="unriddle.envs._vector:GameVectorEnv",
    )
