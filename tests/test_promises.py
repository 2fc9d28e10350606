"""The first release, as samples/release-1.json records it, still holds."""

import json

import pytest
import surface
from support import SAMPLES, cli

RELEASE = json.loads((SAMPLES / "release-1.json").read_text())


@pytest.mark.parametrize("observe", surface.SURFACES, ids=lambda observe: observe.__name__)
def test_nothing_public_is_gone(observe):
    def kept(old, now):
        # An argument may gain a default.
        return old in now or any(each.startswith(f"{old}=") for each in now)

    now = observe()
    for name, recorded in RELEASE[observe.__name__].items():
        assert [old for old in recorded if not kept(old, now[name])] == [], name


def test_no_function_needs_a_new_argument():
    recorded = RELEASE["names"] | RELEASE["attributes"]
    now = surface.names() | surface.attributes()
    for name, arguments in recorded.items():
        assert [each for each in now[name] if "=" not in each and each not in arguments] == [], name


def test_fingerprints_are_the_same():
    assert surface.fingerprints() == RELEASE["fingerprints"]


def test_every_seed_date_and_ticket_keeps_its_secret():
    assert surface.secrets(RELEASE["secrets"]) == RELEASE["secrets"]


def test_every_challenge_code_keeps_its_secret():
    with surface.client() as server:
        for hosts in RELEASE["secrets"].values():
            for secret, code in hosts.values():
                body = {"setup": {"game": "bagels"}, "host": code, "gave_up": True}
                assert surface.post(server, "play", body)["view"]["secret"] == secret


@pytest.mark.parametrize("name", surface.GAMES)
def test_the_command_line_draws_the_same_secret(name):
    code = RELEASE["secrets"][f"{name} {{}}"]["seed-1"][1]
    assert cli("play", name, "--seed", 1, "--make-challenge").out == code + "\n"


@pytest.mark.parametrize("arguments", surface.PROOFS)
def test_the_search_plays_the_same_nodes(arguments):
    """The search's signature. A change that is meant to alter it must record the new counts."""
    assert surface.proof(arguments) == RELEASE["proofs"][arguments]
