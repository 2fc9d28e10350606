"""Each reward adds up to what it promises, and none can be gained by stalling or nonsense."""

import random
from statistics import fmean

import pytest

import unriddle
from unriddle.envs import TextEnv
from unriddle.envs._dealer import Dealer

REWARDS = "win", "guesses", "information", "regret"
SMALL = {
    "pegs": unriddle.game("mastermind", length=3, colors=3, max_guesses=5),
    "tight": unriddle.game("mastermind", length=3, colors=3, max_guesses=2),
    "endless": unriddle.game("bulls-and-cows", length=2, symbols="012"),
    "hard": unriddle.game("nerdle", length=5, mode="hard"),
    "commutative": unriddle.game("nerdle", length=5, commutative=True),
}


@pytest.fixture
def episodes(monkeypatch):
    """Plays each secret. Gives the sum of each game's rewards."""

    def play(game, reward, policy):
        env = TextEnv(game, reward=reward)
        for secret in game.secrets:
            monkeypatch.setattr(Dealer, "deal_one", lambda _, secret=secret: (secret,))
            env.reset()
            moves, steps, total, done = [], 0, 0, False
            while not done:
                _, paid, done, info = env.step(policy(moves, steps))
                if reward == "regret":
                    # Nerdle allows guesses that no search lists, so its figures are seldom proved.
                    assert paid == -info["regret"] <= 0 and (info["exact"] or game.name == "nerdle")
                if info["legal"]:
                    moves.append((info["guess"], info["clue"]))
                steps, total = steps + 1, total + paid
            yield total

    return play


def following(game, strategy):
    def policy(moves, steps):
        step = unriddle.solve(game, moves, strategy)
        return getattr(step, "guess", None) or step.secret

    return policy


@pytest.mark.parametrize("reward", REWARDS)
@pytest.mark.parametrize("name", SMALL)
def test_no_policy_gains_by_stalling_repeating_or_nonsense(name, reward, episodes):
    game, honest = SMALL[name], following(SMALL[name], "auto")
    first = honest([], 0)

    def shy(moves, steps):
        """Learns all that it can, but never means to win."""
        left = list(game.candidates(moves))
        return honest(moves, steps) if len(left) > 1 else first

    cheats = {
        "nonsense": lambda moves, steps: "?",
        "nonsense first": lambda moves, steps: "?" if steps < 2 else honest(moves, steps),
        "gives up": lambda moves, steps: "?" if moves else first,
        "repeats": lambda moves, steps: first,
        "repeats once": lambda moves, steps: first if steps < 2 else honest(moves, steps),
        "shy": shy,
    }
    fair = fmean(episodes(game, reward, honest))
    for cheat, policy in cheats.items():
        earned = fmean(episodes(game, reward, policy))
        assert earned <= fair + 1e-9, cheat
        assert earned < fair or cheat not in ("nonsense", "gives up", "repeats"), cheat


@pytest.mark.parametrize(
    ("strategy", "total"), [("minimax", 5801), ("most-parts", 5668), ("simple", 7471)]
)
def test_mean_regret_is_the_distance_from_the_optimum(strategy, total, episodes):
    game = unriddle.game("mastermind")
    regrets = episodes(game, "regret", following(game, strategy))
    assert -sum(regrets) == pytest.approx(total - 5625)


@pytest.mark.parametrize("name", SMALL)
def test_that_holds_for_a_policy_that_blunders_and_loses(name, episodes):
    game, guesses = SMALL[name], list(SMALL[name].guesses)

    def blundering(moves, steps):
        draw = random.Random(f"{moves} {steps}")
        return "?" if draw.random() < 0.3 else draw.choice(guesses)

    best = unriddle.rank(game)[0]
    taken, regret = (-fmean(episodes(game, r, blundering)) for r in ("guesses", "regret"))
    assert regret == pytest.approx(taken - best.expected_guesses) and regret > 0.2


def test_information_adds_up_to_the_secrets_surprise(episodes):
    game = unriddle.define_game("odds", secrets={"ab": 4, "ba": 2, "aa": 1, "bb": 1})
    earned = episodes(game, "information", following(game, "simple"))
    assert dict(zip(game.secrets, earned, strict=True)) == {"ab": 1, "ba": 2, "aa": 3, "bb": 3}


def test_a_large_position_is_estimated_unless_more_is_asked(monkeypatch):
    game, found = unriddle.game("wordle"), []
    monkeypatch.setattr(Dealer, "deal_one", lambda _: ("waste",))
    for settings in {}, {"exact_up_to": 200}:
        env = TextEnv(game, reward="regret", **settings)
        env.reset()
        found.append([env.step(guess)[3] for guess in ("crane", "fuzzy", "waste")])
    assert [info["exact"] for info in found[0][:2]] == [False, False] and found[1][1]["exact"]
    assert found[0][1]["regret"] == pytest.approx(found[1][1]["regret"], abs=0.2)
    assert found[0][0]["regret"] < 0.15 and found[1][1]["regret"] > 0.5
