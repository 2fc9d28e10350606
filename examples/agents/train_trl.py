"""GRPO on single moves of Mastermind, each paid by its exact regret. Needs `pip install trl`."""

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
    """A game after a few random guesses, or None if one of them won."""
    chat, draw = [{"role": "user", "content": env.reset(seed=seed)}], random.Random(seed)
    earlier = [
        f"<guess>{''.join(draw.choices('ROYGBP', k=4))}</guess>" for _ in range(1 + seed % 3)
    ]
    for reply in earlier:
        answer, _, done, _ = env.step(reply)
        if done:
            return None
        chat += [{"role": "assistant", "content": reply}, {"role": "user", "content": answer}]
    return {"prompt": chat, "seed": seed, "earlier": earlier}


def regret(completions, seed, earlier, **_):
    def paid(completion, seed, earlier):
        env.reset(seed=seed)
        return [env.step(reply) for reply in (*earlier, completion[-1]["content"])][-1][1]

    return list(map(paid, completions, seed, earlier))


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
