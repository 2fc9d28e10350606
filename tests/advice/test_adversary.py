"""Advice against the adversary, held to a plain breadth-first search."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import count, product

import numpy as np
import pytest
from support import cli

import unriddle
from unriddle.evaluate import Effort, evaluate
from unriddle.model import Board, Move, Position
from unriddle.playing.play import Play
from unriddle.search import shortest_win
from unriddle.search.telling_apart import AlikePairs
from unriddle.spaces.listed import ListedSpace
from unriddle.util.cache import clear_all_caches


def plain_move(game, guess, secrets):
    """Return the adversary's move for a guess, and the secrets that it leaves."""
    parts = defaultdict(list)
    for secret in secrets:
        parts[game.clue_for(guess, secret)].append(secret)
    clue = min(
        parts,
        key=lambda clue: (game.is_win(clue), -len(parts[clue]), game.adversary_tie_break(clue)),
    )
    return Move(guess, clue), tuple(parts[clue])


def may_follow(game, guess, move):
    """Return whether a guess that was allowed before a move is still allowed after it."""
    if game.probes == "none" or (game.probes and guess not in game.preferred_probes):
        return game.fits(guess, [move])
    return game.mode_objection(guess, [move]) is None


def fewest_guesses(board, first=None):
    """Return the length of the shortest win, by breadth-first search."""
    game = board.game
    secrets = tuple(game.narrow(game.adversary_secrets or game.secrets, board.moves))
    states = {(secrets, tuple(board.guess_pool))}
    for length in count(1):
        following = set()
        for secrets, pool in states:
            for guess in [first] if first and length == 1 else pool:
                move, left = plain_move(game, guess, secrets)
                if game.is_win(move.clue):
                    return length
                if game.mode == "normal" and not game.probes:
                    following.add((left, pool))
                else:
                    following.add((left, tuple(g for g in pool if may_follow(game, g, move))))
        states = following
    raise AssertionError


def check_against_plain_search(game, tried):
    """Check the advised line and the figures of the table at the start of a game."""
    ranking = unriddle.rank(game, top=2, tries=[tried])
    board, line = Board(game), ranking.line
    assert len(line.guesses) == line.lower_bound == fewest_guesses(board)
    assert ranking.tried[0].expected_guesses == fewest_guesses(board, tried)
    for row in *ranking, *ranking.tried:
        guesses = ranking.lines[row.guess].guesses
        assert len(guesses) == row.expected_guesses
        # A play refuses any guess that the mode forbids.
        assert Play.start(game, "adversary", guesses).status == "won"


def word_game(folder, name, answers, guesses=(), **options):
    """Return a word game against the adversary, on these lists."""
    for option, words in ("answers", answers), ("guesses", [*answers, *guesses]):
        (folder / option).write_text("\n".join(words))
        options[option] = str(folder / option)
    return unriddle.game(name, adversary=True, max_guesses=0, **options)


def some_of(game, codes):
    return ListedSpace.of(game.alphabet, game.length, codes)


@pytest.fixture
def every_shortcut(monkeypatch):
    """Make small games use what is meant for large ones, and leave the finding to the beam."""
    monkeypatch.setattr(shortest_win, "_MIN_TRIES_FOR_PAIRS", 2)
    monkeypatch.setattr(shortest_win, "_WIDER_AT_THE_END", 2)

    def guess_secrets_in_turn(search):
        board, guesses = search._root.board, []
        while not board.won:
            guesses.append(next(iter(board.adversary_candidates)))
            board = board.after_guess(guesses[-1], secret="")
        return guesses

    monkeypatch.setattr(shortest_win.LineSearch, "greedy", guess_secrets_in_turn)
    yield
    clear_all_caches()


@pytest.mark.parametrize("seed", range(18))
def test_random_word_games(tmp_path, every_shortcut, seed):
    draw = random.Random(seed)
    words = draw.sample(["".join(letters) for letters in product("bdfhjlmn", repeat=3)], 34)
    answers, probes = words[:26], words[26:]
    name, options = [
        ("absurdle", {}),
        ("absurdle", {"mode": "hard"}),
        ("wordle", {"mode": "strict"}),
        ("wordle", {"probes": "none"}),
        ("wordle", {"clue": "counts"}),
        ("wordle", {}),
    ][seed % 6]
    game = word_game(tmp_path, name, answers, probes, **options)
    if name == "wordle" and not options:
        game = replace(
            game,
            host_secrets=some_of(game, answers[:20]),
            preferred_probes=some_of(game, words[14:30]),
            probes=draw.choice([None, "everyday"]),
        )
    check_against_plain_search(game, draw.choice(answers))


@pytest.mark.parametrize(
    ("name", "options", "tried"),
    [
        ("mastermind", {"length": 3, "colors": 3}, "RRR"),
        ("mastermind", {"length": 2, "colors": 6, "mode": "strict"}, "RR"),
        ("mastermind", {"length": 3, "colors": 3, "clue": "exact"}, "ROY"),
        ("mastermind", {"length": 2, "colors": 6, "clue": "tiles"}, "RR"),
    ],
)
def test_other_kinds_of_game(every_shortcut, name, options, tried):
    check_against_plain_search(unriddle.game(name, adversary=True, max_guesses=0, **options), tried)


@pytest.mark.parametrize("seed", range(4))
def test_reordered_wins(every_shortcut, seed):
    game = unriddle.game("nerdle", length=6, commutative=True, adversary=True)
    drawn = random.Random(seed).sample(list(game.secrets), 14)
    codes = [code for secret in drawn for code in game.rule.secrets_won_by(secret)]
    few = some_of(game, codes)
    check_against_plain_search(replace(game, secrets=few, guesses=few), drawn[0])


def higher_or_lower(guess, secret):
    return "higher" if int(secret) > int(guess) else "lower"


def test_a_clue_function():
    def numbers(largest):
        secrets = [str(number) for number in range(1, largest + 1)]
        return unriddle.define_game(
            "numbers", secrets=secrets, clue=higher_or_lower, adversary=True
        )

    check_against_plain_search(numbers(12), "2")
    for largest, fewest in (127, 7), (128, 8):
        line = unriddle.rank(numbers(largest), top=1).line
        assert (len(line.guesses), line.shortest) == (fewest, True)


def test_alike_pairs_rule_out_only_guesses_that_fail():
    game = unriddle.game("wordle")
    guesses, secrets = game.guesses.sample(300, 1), np.unique(game.secrets.sample(80, 2), axis=0)
    pairs = AlikePairs(game.rule, guesses, secrets)
    for size in 2, 8, 20:
        subset = np.arange(len(secrets)) < size
        left = set(pairs.guesses_left(subset).tolist())
        for index, guess in enumerate(guesses):
            tells_apart = len(set(game.rule.score_many(guess, secrets[subset]).tolist())) == size
            assert index in left or not tells_apart
    assert len(left) < len(guesses) / 4


def test_four_guesses_are_found_and_proved_on_the_published_lists(published):
    game = unriddle.game("absurdle", **published)
    ranking = unriddle.rank(game, top=1)
    assert (len(ranking.line.guesses), ranking.line.lower_bound) == (4, 4)
    assert ranking[0].exact
    assert Play.start(game, "random", ranking.line.guesses).status == "won"
    assert len(unriddle.rank(game, [("agile", "-----")], top=1).line.guesses) == 3


def test_solve_shows_a_line_of_well_known_words():
    game = unriddle.game("absurdle")
    line = cli("solve", "absurdle", "--json").json["line"]
    guesses = [move["guess"] for move in line["moves"]]
    assert (len(guesses), line["shortest"], line["searched"]) == (4, True, "all")
    assert [move["left"] for move in line["moves"]][2:] == [1, 1]
    assert all(guess in game.host_secrets for guess in guesses)
    text = " ".join(cli("solve", "absurdle").out.split())
    assert f"A shortest win takes 4 guesses: {', '.join(guesses).upper()}. It is proved" in text
    # The opening book has an entry for these lists, which is about a fixed secret.
    assert evaluate(Position.start(game)).method == "shortest win"


RHYMES = ["bab", "dab", "fab", "hab", "jab"]


@pytest.mark.parametrize(("coarse", "guesses"), [((), ("dfh",)), (("dfh",), ())])
def test_a_coarse_word_is_not_advised_though_it_is_quicker(tmp_path, coarse, guesses):
    game = word_game(tmp_path, "absurdle", RHYMES[:4], ["dfh"])
    if coarse:
        game = replace(
            game,
            excluded_probes=some_of(game, coarse),
            preferred_probes=some_of(game, RHYMES[:4]),
        )
    ranking = unriddle.rank(game)
    assert ranking.line.lower_bound == 2
    assert ranking.line.shortest == ranking[0].exact == (not coarse)
    assert tuple(guess for guess in ranking.line.guesses if guess not in RHYMES) == guesses


def test_a_limit_decides_the_chance_of_winning():
    for limit, chance, verdict in (5, 1, "which is enough"), (4, 0, "which is too few."):
        arguments = "solve", "mastermind", "--adversary", "--max-guesses", limit
        best = cli(*arguments, "--json").json["suggestions"][0]
        assert (best["expected_guesses"], best["win_chance"], best["exact"]) == (5, chance, True)
        assert verdict in cli(*arguments).out


def test_without_the_work_for_a_proof_none_is_claimed():
    game = unriddle.game("absurdle")
    evaluation = evaluate(Position.start(game), effort=Effort(work=0.001))
    best = evaluation.best
    assert not evaluation.settled
    assert not best.exact
    assert best.lower_bound < 4 <= len(best.line)
    assert Play.start(game, "random", best.line).status == "won"


def test_a_proof_among_listed_equations_says_so():
    game = unriddle.game("nerdle", length=5, adversary=True)
    line = unriddle.rank(game).line
    assert (line.shortest, line.searched) == (True, "secrets")
    assert not evaluate(Position.start(game)).settled


def test_other_clues_than_the_adversarys_get_advice_and_a_note():
    outcome = cli("solve", "absurdle", "crane:-----", "moist:--Y--", "--json")
    assert "our adversary would give -G--- in row 2" in outcome.err
    assert outcome.json["line"]["unexpected_rows"] == [2]
    assert not cli("solve", "absurdle", "crane:-----", "moist:-G---", "--json").err
    # These clues leave no well-known word, so the adversary takes the others.
    game = unriddle.game("absurdle")
    moves = [("bills", "-GGGG")]
    assert not list(game.narrow(game.host_secrets, game.read_moves(moves)))
    line = unriddle.rank(game, moves).line
    assert game.fits(line.guesses[-1], [*game.read_moves(moves), *line.moves])


def test_a_review_needs_only_the_guesses():
    game = unriddle.game("mastermind", length=2, colors=5, adversary=True)
    start = played = Play.start(game, "adversary", ["RR", "RR"])
    while not played.over:
        played = played.guess(played.hint(2)[1].guess)
    review = unriddle.review(game, played.guesses)
    fewest = fewest_guesses(Board(game))
    assert review.position.moves == played.position.moves
    assert (review.won, review.luck, review.exact) == (True, None, True)
    assert review.guesses_lost == len(played.guesses) - fewest > 0
    assert len(review.engine_game) == fewest
    assert not unriddle.review(game, start.guesses).won


def test_a_review_tells_a_game_won_elsewhere_from_an_unfinished_one():
    game = unriddle.game("absurdle")
    elsewhere = unriddle.review(game, ["arson", "plied", "beech", "fugue"])
    assert [turn.clue for turn in elsewhere.turns] == ["-----", "---Y-", "-Y---", "GGGGG"]
    assert "against another list" in elsewhere.notices[0]
    unfinished = unriddle.review(game, ["arson", "plied"])
    assert not unfinished.won
    assert "not won" in unfinished.notices[0]


def test_a_bench_is_one_game():
    assert unriddle.bench(unriddle.game("mastermind", adversary=True)).distribution == {5: 1}
