"""`evaluate`: its figures against a plain search, and what they may not depend on."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

import unriddle
from unriddle.evaluate import Effort, Scope, evaluate
from unriddle.evaluate.by_parts import SearchingParts
from unriddle.evaluate.evaluator import best_play
from unriddle.model import Board, Position
from unriddle.util.cache import clear_all_caches

FAMILY = [f"{letter}atch" for letter in "bchlmpw"]
WITHOUT_BOOK = Effort(uses_book=False)


def plain_figures(game, secrets, left):
    """Return each legal guess's chance of losing and its expected guesses, by trying everything."""
    guesses = list(game.guesses)
    clues = {guess: {secret: game.score(guess, secret) for secret in secrets} for guess in guesses}

    def after(guess, part, left):
        parts = {}
        for secret in part:
            if secret != guess:
                parts.setdefault(clues[guess][secret], []).append(secret)
        found = [best(tuple(each), left - 1) for each in parts.values()]
        weight = sum(secrets[secret] for secret in part)
        return sum(lost for lost, _ in found), weight + sum(total for _, total in found)

    @cache
    def best(part, left):
        weights = [secrets[secret] for secret in part]
        if left == 0:
            return sum(weights), sum(weights)
        if left == 1 or len(part) == 1:
            missed = sum(weights) - max(weights)
            return missed, sum(weights) + missed
        distinct = {tuple(clues[guess][secret] for secret in part): guess for guess in guesses}
        return min(after(guess, part, left) for guess in distinct.values())

    whole = sum(secrets.values())
    return {g: tuple(each / whole for each in after(g, tuple(secrets), left)) for g in guesses}


def small_positions(game, count):
    """Yield seeded positions with a few candidates and two or three guesses left."""
    draw, secrets = random.Random(27), list(game.secrets)
    while count:
        position, secret = Position.start(game), draw.choice(secrets)
        for _ in range(game.max_guesses - draw.choice([2, 3])):
            position = position.after_guess(draw.choice(secrets), (secret,))
        if not position.won and 3 <= position.remaining.size <= 7:
            count -= 1
            yield position


def test_exact_means_that_no_legal_guess_does_better():
    game = unriddle.game("wordle", length=4)
    for position in small_positions(game, 12):
        listing = position.board.listing
        weights = dict(zip(listing, listing.weights.tolist(), strict=True))
        plain = plain_figures(game, weights, position.guesses_left)
        evaluation = evaluate(position, ["fuzz", listing[0]], scope=Scope.TABLE)
        best = evaluation.best
        assert evaluation.settled and best.exact
        assert (1 - best.win_chance, best.expected_guesses) == pytest.approx(
            min(plain.values()), abs=1e-8
        )
        for guess, own in evaluation.forecasts.items():
            if own.exact:
                found = 1 - own.win_chance, own.expected_guesses
                assert found == pytest.approx(plain[guess], abs=1e-8)


def test_standard_mastermind_is_proved_within_the_budget():
    found = evaluate(Position.start(unriddle.game("mastermind")), effort=WITHOUT_BOOK)
    assert found.ranked[0] == "RROY" and found.settled
    assert found.best == pytest.approx((5625 / 1296, 1, True))


def test_a_search_cut_short_claims_no_proof():
    position = Position.read(unriddle.game("bulls-and-cows", repeats="none"), [("0123", "0,1")])
    hasty, thorough = evaluate(position), evaluate(position, effort=Effort(work=100))
    assert not hasty.settled and thorough.settled
    assert hasty.best.sort_key >= thorough.best.sort_key


def test_threads_that_ask_at_once_get_the_same_answer():
    position = Position.read(unriddle.game("mastermind", colors=8), [("ROYG", "0,1")])
    with ThreadPoolExecutor(3) as threads:
        assert len(set(threads.map(lambda _: repr(evaluate(position)), range(3)))) == 1


@pytest.mark.parametrize(
    ("name", "moves", "guess"),
    [
        ("wordle", [("crane", "-----")], "hoist"),
        ("wordle", [("mamma", "-----")], "tires"),
        ("wordle", [("adieu", "-----"), ("story", "-YYY-")], "north"),
        ("mastermind", [("RRRR", "0,0")], "OYGB"),
        ("nerdle", [("11+11=22", "--Y--G--")], "48-39=09"),
    ],
)
def test_a_figure_does_not_depend_on_what_else_was_asked(name, moves, guess):
    position, found = Position.read(unriddle.game(name), moves), set()
    for scope in Scope:
        for others in [], [moves[0][0]]:
            clear_all_caches()
            found.add(evaluate(position, [*others, guess], scope=scope).forecasts[guess])
    assert len(found) == 1


def test_the_likeliest_word_gives_way_to_the_limit():
    def best(max_guesses):
        weights = dict.fromkeys(FAMILY, 1) | {"match": 1000}
        game = unriddle.define_game(
            "family",
            symbols="abchlmptw",
            secrets=weights,
            guesses=["blmpw"],
            max_guesses=max_guesses,
        )
        found = evaluate(Position.start(game))
        return found.ranked[0], round(found.best.win_chance * 1006)

    assert best(0) == ("match", 1006)
    assert best(3) == ("blmpw", 1006)
    assert best(2) == ("blmpw", 1005)
    assert best(1) == ("match", 1000)


def test_hard_mode_steers_clear_of_traps(published):
    best = evaluate(Position.start(unriddle.game("wordle", mode="hard", **published))).best
    assert best.win_chance == 1 and 8122 <= round(best.expected_guesses * 2315) <= 8160


def test_a_forecast_takes_letters_that_no_word_has():
    position = Position.start(unriddle.game("wordle", answers=["crane", "piano"]))
    assert evaluate(position, ["fuzzy"]).forecasts["fuzzy"] == (2.5, 1, True)


@pytest.mark.parametrize("limit", [0, 3, 4])
def test_a_search_of_each_part_finds_what_a_search_of_the_whole_does(limit):
    board = Board(unriddle.game("mastermind", length=3, colors=5, max_guesses=limit))
    by_parts = SearchingParts(board, Effort(), best_play, 1).forecast("RRO")
    whole = evaluate(Position.of(board), ["RRO"]).forecasts["RRO"]
    assert by_parts[:2] == pytest.approx(whole[:2], abs=1e-3)


@pytest.mark.parametrize(
    ("name", "options", "played"),
    [
        ("mastermind", {"length": 8, "colors": 9}, 7.357),
        ("mastermind", {"length": 16, "colors": 9, "max_guesses": 0}, 13.06),
    ],
)
def test_the_estimate_of_a_long_game_is_near_its_mean_in_play(name, options, played):
    best = evaluate(Position.start(unriddle.game(name, **options))).best
    assert best.expected_guesses == pytest.approx(played, rel=0.05) and not best.exact


@pytest.mark.parametrize(("length", "least", "most"), [(8, 0.98, 1), (12, 0.4, 0.8), (16, 0, 0.1)])
def test_the_chance_of_winning_falls_to_nothing_as_the_limit_gets_out_of_reach(length, least, most):
    best = evaluate(Position.start(unriddle.game("mastermind", length=length, colors=9))).best
    assert least <= best.win_chance <= most


def test_playing_on_past_the_limit_on_two_boards_is_not_exact_where_guesses_are_unlisted():
    position = Position.start(unriddle.game("nerdle", boards=2, max_guesses=2))
    for guess in "54-36=18", "12+35=47":
        position = position.after_guess(guess, ("49+27=76", "23+62=85"))
    evaluation = evaluate(position)
    assert evaluation.method == "search" and not evaluation.best.exact
