from dataclasses import replace
from fractions import Fraction
from math import floor

import pytest

from game.advice.naming import facing
from game.advice.solution_cache import indices_for, solution_for
from game.coach import player_data
from game.coach.count import Count
from game.coach.counting.chip_ramp import USUAL
from game.coach.counting.indices import flash_cards, known, plays, to_ask
from game.coach.counting.tray import tray_question
from game.coach.grading import Basis, grade
from game.coach.models import CountRun, Mistake
from game.engine.cards import RANK_NAMES, hi_lo
from game.engine.counting import true_count
from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.moves import Decision, Move
from game.engine.rules import NAMED, STANDARD, Rules
from game.engine.shoe import Shoe
from game.saves import play
from game.saves.preferences import Counting
from game.saves.saved_game import SavedGame
from tests.coach.playing import player_of, prefer
from tests.support.stacking import saves_of
from tests.support.strategies import secrets_from

TWO_DECKS = NAMED["double-deck"]
RANKS = {name: rank for rank, name in RANK_NAMES.items()}


def count_of(game):
    return true_count(hi_lo(game.seen), len(game.shoe.order) - len(game.seen))


def by_the_indices(game):
    solution = solution_for(game.rules)
    return indices_for(game.rules).move(solution, game.in_play.decision, count_of(game))


def play_counting(visitor, choose, rounds):
    secrets = secrets_from(3)
    prefer(visitor.open(), counting=Counting.SHOW)
    with saves_of(visitor.session_key) as saves:
        saves.active = GameType.CHIPS
        saves.put(saved := SavedGame(Game.start(GameType.CHIPS, TWO_DECKS, secrets)))
        while (game := saved.game).rounds < rounds:
            bet = USUAL.bet_at(floor(count_of(game)))
            after = game.play(choose(game), secrets) if game.in_play else game.deal(bet, secrets)
            saved = play.advance(saves, saved, after)
    return visitor.open("/review/")


@pytest.mark.long
def test_a_player_who_follows_every_index_is_never_marked_wrong(visitor):
    play_counting(visitor, by_the_indices, rounds=400)
    assert (visitor.text("#accuracy"), Mistake.objects.count()) == ("100%", 0)
    assert int(visitor.text("#counted")) > 10
    assert visitor.text("#passed") == "0"
    assert "Your bets against the count" in visitor.text("#counting")


@pytest.mark.long
def test_a_clear_index_passed_is_shown_apart_and_costs_no_accuracy(visitor):
    def by_the_chart(game):
        return solution_for(game.rules).chart_move(game.in_play.decision) or Move.DECLINE

    play_counting(visitor, by_the_chart, rounds=200)
    assert visitor.text("#accuracy") == "100%"
    assert int(visitor.text("#passed")) > 2
    assert f"you missed {visitor.text('#passed')} clear indices" in visitor.text("#mistakes")
    assert (
        "No mistake, but an index missed. By the chart, stand; by the count, hit."
        in visitor.text("#counting li")
    )


def test_insuring_by_the_index_is_right_though_the_tens_are_few(db):
    decision = Decision(("4S", "KH"), "AD", (Move.DECLINE, Move.INSURE))
    seen = tuple("2233445566" * 2 + "TTTTTTTTTT")
    count = Count(TWO_DECKS, decision, seen, indices_for(TWO_DECKS))
    solution = solution_for(TWO_DECKS)
    assert (floor(count.true), count.best(solution)) == (6, Move.DECLINE)
    assert grade(solution, decision, Move.INSURE, count).basis is Basis.COUNT
    assert grade(solution, decision, Move.DECLINE, count).basis is Basis.BEST


@pytest.mark.parametrize("at_once", [1, 2])
def test_a_deck_counted_right_is_a_best_only_against_the_clock(visitor, at_once):
    for extra, said in ({}, "1 right"), ({"timed": "yes"}, "30 seconds"):
        visitor.open(f"/practice/count/deck/?pace=30&at_once={at_once}")
        cards = [
            RANKS[card["aria-label"].split()[0]] for card in visitor.page.select(".flashes .card")
        ]
        assert len(cards) == at_once * len(visitor.page.select(".flashes li")) < 52
        form = visitor.form("#check", count=str(hi_lo(cards)).replace("-", "−"), **extra)
        assert visitor.send(*form).text(".answer b") == "Right."
        assert visitor.send(form[0], form[1] | {"count": "40"}).text("#best") == said
    assert len(player_data.exported(player_of(visitor))["counting"]) == 2


def test_the_tray_scores_the_decks_and_the_count_apart_and_keeps_its_place(visitor):
    address = "/practice/count/tray/?seed=5"
    for number in range(1, 11):
        asked = tray_question(STANDARD, 5, number)
        count = floor(asked.running / asked.nearest) + 2 * (number == 3)
        left = f"{float(asked.nearest):g}".replace(".", ",")
        form = visitor.open(address).form("#check", left=left, count=count)
        said = visitor.send(*form).send(*form).text(".answer b")
        assert said == ("The decks are right, but not the count." if number == 3 else "Both right.")
    assert visitor.open(address).text(".ending h2") == "19 of 20 right"
    assert visitor.text("#apart") == "The decks: 10 of 10. The true count: 9 of 10."


def test_a_tray_is_judged_to_the_half_deck():
    asked = replace(tray_question(STANDARD, 1, 1), discards=140, running=13)
    halves = [Fraction(n, 2) for n in range(13)]
    assert list(filter(asked.judges_decks, halves)) == [3, Fraction(7, 2)]
    assert [n for n in range(8) if asked.judges_count(n, Fraction(7, 2))] == [3]
    near = replace(asked, discards=125, running=7)
    assert near.judges_count(1, Fraction(3))
    assert near.working(1, Fraction(3)).endswith("is +2. By eye, your +1 is close enough.")


@pytest.mark.long
def test_index_cards_come_most_valuable_first_on_both_sides_and_misses_return(visitor):
    solution, indices = solution_for(STANDARD), indices_for(STANDARD)
    every = plays(solution, indices)
    first = list(every.values())[:10]
    cards = flash_cards(solution, indices, first, 9)
    assert first[0].turns_at == indices.plays[0].index
    assert "insurance" in list(every)[:10]
    for each in first:
        sides = {
            card.key.split()[1]: card.right for card in cards if card.key.split()[0] == each.key
        }
        assert sides == {"below": each.below, "above": each.above}
    visitor.open("/practice/count/indices/?seed=9").move(
        next(m for m in cards[0].state.legal if m is not cards[0].right)
    )
    assert visitor.text(".answer") == f"Not at that count. {cards[0].rule}"
    visitor.open("/practice/count/indices/?seed=9")
    for card in cards[1:]:
        assert visitor.text("#true-count b").replace("−", "-").lstrip("+") == str(card.true_count)
        visitor.move(card.right)
        assert card is cards[-1] or facing(card.state.decision) in visitor.text(".was-right")
    assert visitor.text(".ending h2") == "19 of 20 right"
    again = to_ask(every, known(CountRun.objects.all()))
    assert again == [first[0].key, *list(every)[10:19]]
    assert not visitor.page.select("#elsewhere")
    assert (
        visitor.open("/practice/count/indices/?rules=double-deck").text("#elsewhere a")
        == "Standard rules"
    )


@pytest.mark.long
def test_the_shoe_test_scores_count_bets_and_plays_apart(visitor):
    visitor.open("/play/?game=chips&rules=double-deck").stack(
        shoe=Shoe.shuffle(Rules(decks=2), "a" * 64)
    )
    prefer(visitor, hints=True).open("/practice/count/shoe/").press("#begin")
    asked = 0
    while not visitor.page.select("#test-score"):
        game = visitor.saved.game
        assert "cards left" not in visitor.text(".felt")
        assert not visitor.page.select(".key.best, #hi-lo")
        assert game.in_play or visitor.page.select("#count, #ramp")
        if visitor.page.select("#count"):
            asked += 1
            visitor.press("#check", count=hi_lo(game.seen) + (asked == 1))
        elif game.in_play:
            visitor.move(by_the_indices(game))
        else:
            visitor.move("deal", bet=USUAL.bet_at(floor(count_of(game))) if game.rounds else 100)
    rounds = visitor.saved.game.rounds
    count, bets, moves = (
        each.text.strip() for each in visitor.open("/practice/count/shoe/").page.select("#parts dd")
    )
    assert (count, bets) == (f"{asked - 1} of {asked}", f"{rounds - 1} of {rounds}")
    assert len(set(moves.split(" of "))) == 1
    with saves_of(visitor.session_key) as saves:
        assert (saves.preferences.counting, saves.preferences.hints) == (Counting.OFF, True)
    assert visitor.open("/play/?game=points").open("/practice/count/shoe/").page.select("#best")
    assert "Chips game" in visitor.open(visitor.page.select_one("#review")["href"]).text(".eyebrow")


def test_a_shoe_left_early_is_no_run_and_a_short_run_is_no_best(visitor):
    visitor.open("/practice/count/shoe/").press("#begin").play("T 9 T 9", "stand", bet=5)
    with saves_of(visitor.session_key) as saves:
        saved = saves.game(GameType.CHIPS)
        play.advance(saves, saved, saved.game.retire_shoe())
    assert "left before its end" in visitor.open("/practice/count/shoe/").text(".ending")
    assert not visitor.page.select("#best")
    for right, asked in (112, 115), (2, 2):
        run = CountRun.objects.earliest("pk")
        run.pk, run.seed, run.setting, run.right, run.asked = None, asked, {}, right, asked
        run.save()
    assert visitor.open("/practice/count/shoe/").text("#best") == "112 of 115"


def test_back_in_the_tray_drill_shows_each_verdict_as_it_was(visitor):
    pages = []
    for left in "3", "1":
        form = visitor.open("/practice/count/tray/?seed=5").form("#check", left=left, count=1)
        address = visitor.send(*form).response.redirect_chain[0][0]
        pages.append((form, address, visitor.text(".count-felt")))
    for (path, sent), address, felt in pages:
        assert visitor.open(address).text(".count-felt") == felt
        assert visitor.send(path, sent | {"left": "5", "count": "4"}).text(".count-felt") == felt
