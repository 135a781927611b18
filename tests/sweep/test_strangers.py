"""What one visitor can learn of another, or do to them; and what reading a page leaves behind."""

import re

import pytest
from django.apps import apps

from game.accounts.models import Session
from game.engine.game_types import GameType
from game.records.models import Player, Shoe
from tests.support.stacking import saves_of
from tests.sweep import people
from tests.sweep.asking import Ask, Asker, taken_back
from tests.sweep.crawling import crawl
from tests.sweep.routes import NOBODY, addresses

# Whoever has a link from the mail, or to a room, is meant to be let in.
MAILED = {name: NOBODY[name] for name in ("confirmation", "reset", "code", "table")}


def all_rows():
    """But for the solver's cache and the counts of tries, which are nobody's."""
    shared = ("auth.", "contenttypes.", "accounts.Tally", "accounts.KeyInUse")
    models = [model for model in apps.get_models() if not model._meta.label.startswith(shared)]
    return {(model, str(row)) for model in models for row in model.objects.values_list()}


def live_secrets(visitor):
    with saves_of(visitor.session_key) as saves:
        games = [saves.game(game_type).game for game_type in GameType]
    return [secret for game in games for secret in (game.shoe.secret, game.next_secret)]


def unmarked(response, ids):
    """The response, less the ids that it repeats from the address and its masked CSRF token."""
    text = f"{response.status_code} {response.get('Location')} {response.body.decode()}"
    text = re.sub(r'(csrfmiddlewaretoken" value=)"\w+"', r"\1", text)
    for name in ("retired_shoe", "live_shoe", "game"):
        text = text.replace(ids[name], name)
    return re.sub(r"/\d+(?=/)", "/N", text)


def a_member():
    return people.member("Bob")


@pytest.mark.parametrize("stranger", [people.newcomer, people.guest, a_member])
def test_another_players_ids_are_as_good_as_none(stranger):
    owner, ids = people.member()
    asker, ids = Asker(stranger()[0]), ids | MAILED
    pairs = zip(addresses(ids), addresses(NOBODY), strict=True)
    for theirs, nobodys in [pair for pair in pairs if pair[0] != pair[1]]:
        assert unmarked(asker(Ask(theirs)), ids) == unmarked(asker(Ask(nobodys)), NOBODY), theirs
    assert Asker(owner)(Ask(f"/review/{ids['game']}/1/1/why/")).status_code == 200


@pytest.mark.parametrize("owner", [people.guest, people.member])
def test_another_players_links_and_forms_show_and_change_nothing_of_theirs(owner):
    owner, ids = owner()
    found = list(crawl(Asker(owner), addresses(ids | MAILED), people.PRIVATE))
    theirs = all_rows()
    hidden = [*live_secrets(owner), *Shoe.objects.values_list("secret", flat=True)]
    private = [*hidden, ids["game"], ids["live_shoe"], people.PHRASE, "ada@example.org"]
    stranger = Asker(people.newcomer()[0].open().play("T 9 6 8"))
    assert any(ask.fields.get("id") == ids["game"] for ask, _, _ in found)

    # Signing in with the owner's password is the one way in.
    for ask in (ask for ask, _, _ in found if "login" not in ask.fields):
        with taken_back():
            shown = stranger.for_good(ask).body.decode()
            assert ask.method == "GET" or theirs <= all_rows(), ask
        assert [each for each in private if each in shown and each not in str(ask)] == [], ask


def test_no_page_shows_a_player_the_secret_of_a_live_shoe():
    visitor, ids = people.member()
    secrets, retired = live_secrets(visitor), Shoe.objects.get(pk=ids["retired_shoe"]).secret
    pages = crawl(Asker(visitor), addresses(ids), people.PRIVATE)
    sent = "".join(
        f"{reply.body}{reply.headers}{reply.cookies}"
        for ask, reply, _ in pages
        if ask.method == "GET"
    )
    assert retired in sent
    assert [secret for secret in secrets if secret in sent] == []


def test_only_the_table_starts_a_session_for_a_reader():
    asker, starters = Asker(people.newcomer()[0]), set()
    for path in addresses(NOBODY):
        with taken_back():
            response = asker.for_good(Ask(path))
            if "sessionid" in response.cookies or Session.objects.exists():
                starters.add(path)
            assert not Player.objects.exists(), path
    assert "/play/" in starters
    assert [path for path in starters if not path.startswith("/play/")] == []
