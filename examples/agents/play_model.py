"""Let a chat model play some games, and grade them. Needs `pip install transformers torch`.

Each game is saved as a line of JSON, which `unriddle grade` then scores.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from transformers import pipeline

from unriddle.envs import TextEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct", help="or a folder")
parser.add_argument("--game", default="wordle")
parser.add_argument("--games", type=int, default=5)
parser.add_argument("--output", type=Path, default="games.jsonl", help="a new file")
arguments = parser.parse_args()

model = pipeline("text-generation", arguments.model)
env = TextEnv(arguments.game, split="test")
with arguments.output.open("x", encoding="utf-8") as file:
    for seed in range(arguments.games):
        chat = [{"role": "user", "content": env.reset(seed=seed)}]
        replies, done = [], False
        while not done:
            chat = model(chat, max_new_tokens=40)[0]["generated_text"]
            replies.append(chat[-1]["content"])
            answer, _, done, info = env.step(replies[-1])
            chat.append({"role": "user", "content": answer})
        print(json.dumps({"secret": info["secret"], "guesses": replies}), file=file, flush=True)

command = [sys.executable, "-m", "unriddle", "grade", arguments.game, arguments.output]
sys.exit(subprocess.run(command).returncode)
