"""The `grade` command scores a file of games as the environments would have scored them."""

import json

import pytest
from support import cli

import unriddle
from unriddle.envs import TextEnv

SMALL = "mastermind", "--length", 3, "--colors", 3


def grade(tmp_path, lines, *arguments, encoding="utf-8", end="\n"):
    texts = (line if isinstance(line, str) else json.dumps(line) for line in lines)
    (path := tmp_path / "games.jsonl").write_bytes(end.join(texts).encode(encoding))
    return cli("grade", *arguments[:1], path, *arguments[1:])


def test_a_strategys_games_have_its_mean_and_its_distance_from_the_optimum(tmp_path):
    tree = unriddle.tree(unriddle.game("mastermind"), strategy="minimax").tree
    lines = [{"secret": s, "guesses": g} for s, g in zip(tree.secrets, tree.paths(), strict=True)]
    result = grade(tmp_path, lines, "mastermind", "--json").json
    assert [result[key] for key in ("games", "won", "illegal", "skipped")] == [1296, 1296, 0, 0]
    assert (result["mean"], result["regret"]) == pytest.approx((5801 / 1296, 176 / 1296))
    assert result["exact"] and result["intervals"]["won"] == pytest.approx([0.99704, 1], abs=1e-5)
    assert result["intervals"]["mean"] == pytest.approx([4.442, 4.510], abs=0.001)


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n\r\n"), ("utf-8-sig", "\r")]
)
def test_each_kind_of_fault_is_counted(tmp_path, encoding, end):
    lines = [
        {"secret": "split", "guesses": ["crane", "xxxxx", "crush", "I say [SPLIT]"]},
        {"Secret": "SPLIT", "Guesses": ["crane"] * 6 + ["split"], "model": "a\u2028b"},
        {"secret": "split", "guesses": []},
    ]
    result = grade(tmp_path, lines, "wordle", "--json", encoding=encoding, end=end).json
    assert [result[k] for k in ("games", "won", "mean", "illegal", "ignored_clues")] == [
        3,
        1,
        3,
        1,
        6,
    ]
    assert not result["exact"] and 2 < result["regret"] < 3.5


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"secret": "RRR", "gue', "not JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('["RRR"]', "not an object"),
        ({"guesses": []}, 'no "secret"'),
        ({"secret": "RRR", "guesses": "RRR"}, "not a list of strings"),
        ({"secret": "RRR", "guesses": [None]}, "not a list of strings"),
        ({"secret": "RRRR", "guesses": []}, "this game needs 3"),
        ({"secret": {}, "guesses": []}, "must be a string"),
        ({"secret": "RRR", "guesses": ["RRR", "RRO"]}, "guess 1 wins the game, but more"),
        ({"secret": "RRR", "guesses": ["?"] * 10_001}, "limit of 10,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_is_named_skipped_and_counted(tmp_path, line, cause):
    good = {"secret": "RRO", "guesses": ["RRO"]}
    outcome = grade(tmp_path, [good, "", line, good], *SMALL, "--json")
    assert (outcome.status, outcome.json["games"], outcome.json["skipped"]) == (0, 2, 1)
    assert "line 3 is skipped" in outcome.err and cause in outcome.err
    assert "2 games; 1 bad line skipped" in grade(tmp_path, [good, line, good], *SMALL).out
    outcome = grade(tmp_path, [line], *SMALL)
    assert (outcome.status, outcome.out) == (2, "") and cause in outcome.err


def test_numbers_are_codes(tmp_path):
    outcome = grade(
        tmp_path, [{"secret": 12, "guesses": [21, 12]}], "bagels", "--length", 2, "--json"
    )
    assert outcome.json["mean"] == 2


@pytest.mark.parametrize("boards", [1, 2])
def test_it_agrees_with_the_environment(tmp_path, boards):
    env = TextEnv("mastermind", length=3, colors=3, boards=boards, reward="regret")
    lines, regret, replies = [], 0, ["[RRO]", "hm", "<guess>ROY</guess>", "YYO", "OOR", "?", "?"]
    for seed in range(6):
        env.reset(seed=seed)
        for count, reply in enumerate(replies, 1):
            _, reward, done, info = env.step(reply)
            regret -= reward
            if done:
                lines.append({"secret": info["secret"], "guesses": replies[:count]})
                break
    result = grade(tmp_path, lines, *SMALL, "--boards", boards, "--json").json
    assert (result["games"], result["regret"]) == (6, pytest.approx(regret / 6))
