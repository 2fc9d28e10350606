"""Games for agents that learn. Importing this registers "unriddle/Game-v0" with Gymnasium."""

from importlib.util import find_spec

from unriddle.envs._text import TextEnv

__all__ = ["TextEnv"]

if find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "unriddle/Game-v0",
        entry_point="unriddle.envs._single:GameEnv",
        vector_entry_point="unriddle.envs._vector:GameVectorEnv",
    )
