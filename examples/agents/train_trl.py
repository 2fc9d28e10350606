"""Train a language model on single moves of Mastermind, by GRPO. Needs `pip install trl`.

Each move is rewarded by minus its exact regret, which is the guesses that it is expected to waste
beside the best move.
"""

import argparse
import random

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

from unriddle.envs import TextEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="or a folder")
parser.add_argument("--steps", type=int, default=100)
parser.add_argument("--output", default="mastermind-grpo")
parser.add_argument("--cpu", action="store_true")
arguments = parser.parse_args()

# One unusable reply gives the game up, so it costs more than any guess.
env = TextEnv("mastermind", reward="regret", split="train", max_illegal=1)


def position(seed):
    """Return a row of the dataset: a game after a few random guesses, or None if one won."""
    chat, rng = [{"role": "user", "content": env.reset(seed=seed)}], random.Random(seed)
    earlier = [f"<guess>{''.join(rng.choices('ROYGBP', k=4))}</guess>" for _ in range(1 + seed % 3)]
    for reply in earlier:
        answer, _, done, _ = env.step(reply)
        if done:
            return None
        chat += [{"role": "assistant", "content": reply}, {"role": "user", "content": answer}]
    return {"prompt": chat, "seed": seed, "earlier": earlier}


def regret(completions, seed, earlier, **_):
    """Return each completion's reward. TRL passes each column of the dataset as a list."""
    return list(map(reward_for, completions, seed, earlier))


def reward_for(completion, seed, earlier):
    """Replay a game's earlier guesses, and return the reward for the model's reply."""
    env.reset(seed=seed)
    for reply in earlier:
        env.step(reply)
    _, reward, _, _ = env.step(completion[-1]["content"])
    return reward


settings = GRPOConfig(
    arguments.output,
    max_steps=arguments.steps,
    max_completion_length=16,
    logging_steps=1,
    use_cpu=arguments.cpu,
    bf16=not arguments.cpu,
)
positions = Dataset.from_list(list(filter(None, map(position, range(1000)))))
trainer = GRPOTrainer(arguments.model, regret, settings, positions)
trainer.train()
trainer.save_model()
