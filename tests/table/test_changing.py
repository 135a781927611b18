from game.engine.rules import HOME, STANDARD, TOUGH
from game.engine.shoe import shuffled
from game.records.models import Round, Shoe

WIN = "T 9 T 9"


def test_the_picker_shows_each_edge_and_says_who_it_favours(visitor):
    visitor.open("/play/rules/")
    assert visitor.text(".offer .edge") == (
        "House edge 0.33% Player edge 1.32% House edge 2.19% House edge 0.41% "
        "House edge 0.53% House edge 0.43% House edge 0.51% House edge 0.38% House edge 2.00% "
        "House edge 0.78% House edge 1.01%"
    )
    assert visitor.text(".offer").count("favour you") == 1
    assert len(visitor.page.select("#custom select")) == 15


def test_the_custom_edge_follows_the_form_and_changes_no_game(visitor):
    visitor.open("/play/rules/").send("/play/rules/?blackjack=6:5", htmx=True)
    assert "Custom: House edge 1.63%" in visitor.text()
    visitor.open("/play/rules/").press("#show-edge", blackjack="2:1")
    assert "favour you" in visitor.text("#custom-edge")
    assert visitor.saved.game.rules == STANDARD


def test_an_unplayed_game_takes_new_rules_at_once(visitor):
    assert visitor.open("/play/rules/").press("#play-home").text(".house") == "Home game rules"
    assert visitor.open("/play/?rules=tough&decks=2").saved.game.rules == TOUGH.changed(
        "decks", "2"
    )
    visitor.open("/play/rules/").press("#play-custom", charlie="7")
    assert "7-Card Charlie" in visitor.text(".lettering")


def test_a_link_with_other_rules_never_ends_a_game_by_itself(visitor):
    before = visitor.open().play(WIN, "stand").saved
    assert visitor.open("/play/?rules=home").text("h1") == "Play Home game rules?"
    assert visitor.saved == before
    assert (visitor.press("#start").balance, visitor.saved.game.rules) == ("100", HOME)


def test_a_wrong_rule_is_named_and_the_game_is_still_there(visitor):
    visitor.open().play(WIN, "stand").open("/play/?decks=9")
    assert (visitor.response.status_code, visitor.balance) == (400, "110")
    assert "decks cannot be “9”" in visitor.text(".remark")


def test_the_chips_game_changes_rules_between_rounds_with_a_new_shoe(visitor):
    visitor.open("/play/?game=chips").press("#chip-25").play(WIN, "stand")
    visitor.open("/play/rules/").press("#play-home")
    assert (visitor.balance, visitor.text(".shoe")) == ("1,025", "Shuffled 52 cards left")
    assert Shoe.objects.get().retired_at


def test_giving_up_a_round_is_asked_first_and_loses_the_stakes(visitor):
    visitor.open().play("8 6 8 T 3", "split").open("/play/rules/").press("#play-home")
    assert "you lose the 20 points" in visitor.text(".notice")
    assert not Round.objects.exists()

    form = visitor.form("#start")
    visitor.send(*form).play(WIN).send(*form)
    assert [(each.forfeited, each.net) for each in Round.objects.all()] == [(True, -20)]
    assert visitor.saved.game.in_play


def test_a_phrase_orders_the_shoe_and_stays_text(visitor):
    phrase = ' <script>"é"</script> '
    before = visitor.open("/play/shoe/").saved.game
    game = visitor.press("#add-this", phrase=phrase).saved.game
    assert game.shoe.order == shuffled(6, before.shoe.secret, phrase)
    assert visitor.page.select_one("#phrase-this")["value"] == phrase
    assert "<script>" not in visitor.response.content.decode()


def test_a_phrase_too_long_is_refused_and_kept_in_its_own_field(visitor):
    for which, field, other in (("this", "phrase", "next"), ("next", "next_phrase", "this")):
        visitor.open("/play/shoe/").press(f"#add-{which}", **{field: "x" * 201})
        assert visitor.response.status_code == 400
        assert "at most 200" in visitor.text(".notice")
        assert visitor.page.select_one(f"#phrase-{which}")["value"] == "x" * 201
        assert visitor.page.select_one(f"#phrase-{other}")["value"] == ""


def test_both_phrases_are_taken_whichever_button_is_pressed(visitor):
    visitor.open("/play/shoe/").press("#add-next", phrase="one", next_phrase="two")
    assert (visitor.saved.game.shoe.phrase, visitor.saved.game.next_phrase) == ("one", "two")
    assert visitor.press("#retire", next_phrase="three").saved.game.shoe.phrase == "three"


def test_retiring_a_shoe_reveals_its_secret_once(visitor):
    game = visitor.open().play(WIN, "stand").saved.game
    form = visitor.open("/play/shoe/").form("#retire")
    assert game.shoe.secret in visitor.send(*form).response.content.decode()
    assert game.shoe.secret in visitor.send(*form).response.content.decode()
    assert visitor.saved.game.shoe.fingerprint == game.next_fingerprint


def test_a_shoe_cannot_be_retired_inside_a_round(visitor):
    form = visitor.open("/play/shoe/").form("#retire")
    visitor.open().play(WIN).send(*form)
    assert "Finish this round" in visitor.text(".notice")
    assert not Shoe.objects.exclude(retired_at=None).exists()


def test_an_undealt_shoe_with_a_phrase_is_retired_by_a_change_of_rules(visitor):
    visitor.open("/play/shoe/").press("#add-this", phrase="mine").open("/play/?rules=home")
    assert Shoe.objects.exclude(retired_at=None).get().phrase == "mine"
