"""One suite for every registered game under each of its rules, and for a user's own."""

import pickle
from collections import Counter
from itertools import islice

import pytest
from support import BASE_GAMES, cli

import unriddle
from unriddle.analysis.bench import draw_secrets
from unriddle.games.registry import GAME_TYPES
from unriddle.model import Position
from unriddle.util.cache import clear_all_caches

OTHER_RULES = [
    (name, rule)
    for name in BASE_GAMES
    for option in GAME_TYPES[name].options
    if option.name == "clue"
    for rule in option.choices
    if rule != option.default
]
VARIANTS = [*((name, "") for name in [*BASE_GAMES, "toy"]), *OTHER_RULES]


@pytest.fixture(scope="module")
def few_words(tmp_path_factory):
    path = tmp_path_factory.mktemp("words") / "list.txt"
    path.write_text("\n".join(draw_secrets(unriddle.game("wordle"), 400, 0)))
    return str(path)


@pytest.fixture(params=VARIANTS, ids=lambda variant: " ".join(variant).strip())
def variant(request, toy, few_words):
    """A name and its options. Under another rule than its own, a game is made small, for speed."""
    name, rule = request.param
    if name == "mathler":
        return name, {"target": 20}
    small = {"answers": few_words} if GAME_TYPES[name].wording.code == "word" else {"length": 3}
    return name, {"clue": rule, **small} if rule else {}


@pytest.fixture
def game(variant):
    return unriddle.game(variant[0], **variant[1])


def opening(game, seed=1):
    guess, secret = draw_secrets(game, 2, seed)
    return [(guess, game.score(guess, secret))], secret


def test_word_and_peg_games_take_every_rule():
    names = "wordle", "distinct-wordle", "jotto", "mastermind", "bulls-and-cows", "bagels"
    assert Counter(name for name, _ in OTHER_RULES) == dict.fromkeys(names, 3)


def test_narrowing_agrees_with_the_plain_rule(game):
    moves, secret = opening(game)
    candidates = set(game.candidates(moves))
    assert secret in candidates
    for code in [*draw_secrets(game, 300, 2), *islice(candidates, 100)]:
        assert (code in candidates) == (moves[0][1] in game.clue_chances(moves[0][0], code))


def test_auto_wins_with_legal_guesses_in_every_mode(game, variant):
    # One number tells less than tiles or counts do.
    limit = {"common": 15, "exact": 25}.get(game.options.get("clue"), 9)
    for mode in game.rule.modes:
        in_mode = unriddle.game(game.name, mode=mode, **variant[1])
        for secret in draw_secrets(in_mode, 2, 3):
            moves = [*Position.start(in_mode).with_given_rows((secret,)).moves]
            while isinstance(step := unriddle.solve(in_mode, moves), unriddle.StillGuessing):
                assert in_mode.is_legal(step.guess, moves)
                moves.append((step.guess, in_mode.score(step.guess, secret)))
                assert len(moves) < limit
            assert isinstance(step, unriddle.FoundSolution)
            assert secret in game.rule.secrets_won_by(step.secret)


def test_two_clues_for_one_guess_are_a_contradiction(game):
    [(guess, clue)], _ = opening(game)
    moves = [(guess, clue), (guess, "win")]
    assert unriddle.solve(game, moves) == unriddle.NoSolution()
    assert not list(unriddle.rank(game, moves))


@pytest.mark.parametrize("strategy", ["auto", "entropy"])
def test_answers_depend_on_no_cache_thread_count_or_top(game, strategy):
    moves, _ = opening(game)
    answers = set()
    for threads, top in (1, 1), (2, 10), (5, 40):
        clear_all_caches()
        answers.add(unriddle.rank(game, moves, strategy, top=top, threads=threads).guess)
    assert len(answers) == 1


def test_the_table_describes_each_split(game):
    moves, _ = opening(game)
    candidates = list(game.candidates(moves))
    table = unriddle.rank(game, moves, top=3)
    assert table.remaining == len(candidates)
    for row in table:
        sizes = Counter(
            clue for secret in candidates for clue in game.clue_chances(row.guess, secret)
        )
        assert row.could_win == bool(sizes.pop(game.rule.win, 0))
        assert row.worst == max(sizes.values(), default=1)
        assert 1 <= row.expected_left + 1e-9 <= row.worst + 1e-6


def test_a_game_is_rebuilt_from_its_options_and_from_a_pickle(game, variant):
    lists = {name: value for name, value in variant[1].items() if name == "answers"}
    assert unriddle.game(game.name, **game.options, **lists).identity == game.identity
    assert pickle.loads(pickle.dumps(game)).fingerprint == game.fingerprint


def test_clues_read_back_as_they_are_said(game):
    [(_, clue)], _ = opening(game)
    assert game.read_clue(str(clue)) == game.read_clue(game.rule.format_clue(clue)) == clue


def test_the_commands_serve_it(game, variant):
    named = [game.name, *(f"--{name}={value}" for name, value in variant[1].items())]
    [(guess, clue)], secret = opening(game)
    assert cli("score", *named, guess, secret, "--json").json["clue"] == str(clue)
    hint = cli("solve", *named, f"{guess}:{clue}", "--json").json
    assert hint["guess"] == unriddle.rank(game, [(guess, clue)]).guess
    watched = cli("solve", *named, "--secret", secret, "--json")
    if game.adversary:
        assert watched.status == 2 and "adversary" in watched.err
    else:
        assert secret in game.rule.secrets_won_by(watched.json["moves"][-1]["guess"])
    result = cli("bench", *named, "--sample", 3, "--seed", 1, "--json").json
    assert result["games"] == sum(result["distribution"].values()) == 3
    assert game.name in [row["name"] for row in cli("games", "--json").json["games"]]
