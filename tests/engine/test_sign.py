import random

import pytest

from game.engine.errors import RuleError
from game.engine.rules import RELATIVES, from_query, read_rules
from game.engine.sign import LONGEST, read_sign

BARE = "double_after_split=no&surrender=no"


@pytest.mark.parametrize(
    ("sign", "query"),
    [
        ("6D H17 DAS NLS", "soft17=hit&surrender=no"),
        ("2D S17 DS 65%", "decks=2&surrender=no"),
        ("2D S17 DS 60%", "decks=2&shuffle=half&surrender=no"),
        ("6D S17 DAS LSR SPL3 4.5/6", ""),
        ("6D S17 DAS SPL1 5/6", "shuffle=sixth&hands=2&surrender=no"),
        ("S17 DAS 6/8", "decks=8&surrender=no"),
        ("6D DAS 3/4 pen", "surrender=no"),
        ("6D H17 DAS CSM $15-$1,500", "soft17=hit&shuffle=round&surrender=no"),
        ("6D S17 DAS ES10", "peek=no&surrender=not-ace"),
        ("6D S17 DAS ES", "peek=no"),
        ("6D S17 DAS OBO", "surrender=no"),
        ("6D DAS NHC OBO LS", ""),
        ("6D-H17-DAS-6/5", "soft17=hit&blackjack=6:5&surrender=no"),
        ("$5,6D,H17", f"soft17=hit&{BARE}"),
        ("6 decks, H17", f"soft17=hit&{BARE}"),
        (
            "Blackjack pays 6 to 5. Dealer hits soft 17. 8 decks.",
            "decks=8&soft17=hit&blackjack=6:5&surrender=no",
        ),
        ("Dealer must stand on all 17s", "surrender=no"),
        ("BLACKJACK PAYS 6:5", "blackjack=6:5&surrender=no"),
        (
            "BLACKJACK PAYS 3 TO 2\nDealer must draw to 16, and stand on all 17’s\n"
            "PAYS 2 TO 1 INSURANCE PAYS 2 TO 1",
            "surrender=no",
        ),
        ("Dealer must hit soft 17 and stand on hard 17", "soft17=hit&surrender=no"),
        ("Dealer does not hit soft seventeen", "surrender=no"),
        (
            "Six deck shoe • Double on any two cards • Double after split allowed • Split up to "
            "4 hands • Split aces receive one card only • Late surrender • Min $25 Max $5,000",
            "",
        ),
        ("Double down on 10 or 11 only. No double after split.", f"double=10-11&{BARE}"),
        ("Double 9, 10 & 11. Surrender not allowed", "double=9-11&surrender=no"),
        ("No hole card, early surrender against 10", "peek=no&surrender=not-ace"),
        ("Re-split aces. No insurance. Surrender", "resplit_aces=yes&insurance=no"),
        ("Single deck, five card Charlie", "decks=1&charlie=5&surrender=no"),
        ("Spanish 21 8D S17, player 21 always wins", "rules=spanish&decks=8&soft17=stand"),
        ("Free Bet Blackjack pays 6 to 5. Dealer pushes on 22", "rules=free-bet&blackjack=6:5"),
        ("Free Bet, free splits except 10s, Pot of Gold side bet", "rules=free-bet"),
        ("Free Bet. Free splits on all pairs except tens", "rules=free-bet"),
        ("Free Bet, free split on all pairs but not 10-10", "rules=free-bet"),
        ("Free Bet. Free split on any pair (excluding ten-value cards)", "rules=free-bet"),
        (
            "Spanish 21. Match the Dealer. Five card 21 pays 3 to 2, 7+ card 21 pays 3:1, "
            "6-7-8 or 7-7-7 mixed pays 3:2, suited 678 pays 2-1, 777 in spades 3 to 1",
            "rules=spanish",
        ),
        ("Spanish 21, late surrender", "rules=spanish"),
        ("Aces may be split only once and receive one card. Lucky Ladies", "surrender=no"),
        ("No surrender or insurance", "surrender=no&insurance=no"),
        ("Double after split and surrender are not allowed", BARE),
        ("six deck shoe, you can't surrender, can double after splitting", "surrender=no"),
        # Odds belong to the thing beside them.
        ("Insurance: pays 2 to 1", "surrender=no"),
        ("INSURANCE • PAYS 2 TO 1", "surrender=no"),
        ("Insurance – 2:1", "surrender=no"),
        ("Insurance (2:1)", "surrender=no"),
        ("Insurance offered, pays 2:1", "surrender=no"),
        ("PAYS 2 TO 1 INSURANCE", "surrender=no"),
        ("6 decks, Lucky Ladies pays 2 to 1", "surrender=no"),
        ("6D DAS Lucky Ladies 6:5", "blackjack=6:5&surrender=no"),
        ("Blackjack pays 3:2, Insurance: 2:1", "surrender=no"),
        ("Blackjack – 2 to 1, insurance", "blackjack=2:1&surrender=no"),
        ("6D DAS 2:1", "blackjack=2:1&surrender=no"),
        ("Blackjack payout: 6:5", "blackjack=6:5&surrender=no"),
        ("Blackjack pays even money", "blackjack=1:1&surrender=no"),
        ("Insurance and even money", "surrender=no"),
        ("BLACKJACK\nPAYS 2 TO 1 INSURANCE PAYS 2 TO 1", "surrender=no"),
        ("6 to 5 Blackjack\n2:1 Insurance", "blackjack=6:5&surrender=no"),
        ("Blackjack pays 2 to 1\nInsurance pays 2 to 1", "blackjack=2:1&surrender=no"),
        ("8 decks. Side bets 2:1, 1:1", "decks=8&surrender=no"),
        ("Insurance: Yes (2:1)", "surrender=no"),
        ("Decks: 8\nInsurance: yes, 2:1\nDealer stands on soft 17", "decks=8&surrender=no"),
        (
            "| Decks | 8 |\n| Blackjack | 6:5 |\n| Insurance | 2:1 |",
            "decks=8&blackjack=6:5&surrender=no",
        ),
        ("Insurance is offered and pays 2:1", "surrender=no"),
        ("Insurance offered [2:1]", "surrender=no"),
        ("Six card Charlie pays 1 to 1", "charlie=6&surrender=no"),
        ("5 card Charlie, 6:5, DAS", "charlie=5&blackjack=6:5&surrender=no"),
        ("5 card Charlie, 3:2", f"charlie=5&{BARE}"),
        ("5 card Charlie\n3 to 2 blackjack", "charlie=5&surrender=no"),
        ("Even money offered (1:1)", "surrender=no"),
        ("Even money offered, 1 to 1 blackjack", "blackjack=1:1&surrender=no"),
        ("DAS, Lucky Ladies, 2:1 blackjack", "blackjack=2:1&surrender=no"),
        ("Blackjack pays 6 to 5, all other wins pay 1 to 1", "blackjack=6:5&surrender=no"),
        ("BLACKJACK\nPAYS 2 TO 1\nINSURANCE\nPAYS 2 TO 1", "surrender=no"),
        ("Double Deck Blackjack\nPAYS 2 TO 1 - INSURANCE - PAYS 2 TO 1", "decks=2&surrender=no"),
        ("BLACKJACK\n2/1 INSURANCE 2/1", "surrender=no"),
        # Splitting
        ("Split 3 times, aces once", "surrender=no"),
        ("Split aces cannot be hit. No re-split on aces", "surrender=no"),
        ("Resplit: No, Surrender rule: Late", "hands=2"),
        ("Resplit one time", "hands=3&surrender=no"),
        ("Split twice", "hands=3&surrender=no"),
        ("Resplit up to 3 times", "surrender=no"),
        ("Resplit 2 times (3 hands)", "hands=3&surrender=no"),
        ("Players may split up to 3 times for a total of 4 hands", "surrender=no"),
        ("Split aces once only. Other pairs up to three hands.", "hands=3&surrender=no"),
        ("6D DAS, resplit to 3", "hands=3&surrender=no"),
        ("Re-splitting is not allowed. Split aces: one card only", "hands=2&surrender=no"),
        (
            "Aces can be re-split up to 4 hands, one card on each ace",
            "resplit_aces=yes&surrender=no",
        ),
        ("Only identical cards can be split", "pairs=rank&surrender=no"),
        ("Unlike ten-value cards may be split", "surrender=no"),
        # Help pages, and other countries' tables
        (
            "• Played with eight decks\n• Dealer always stands on 17\n• Double on any 2 initial "
            "cards\n• Split initial cards of equal value\n• Only one split per hand\n• Single card "
            "to each split Ace\n• No Double after Split\n• Insurance offered when dealer shows an "
            "Ace\n• Pushes game when hands tie",
            f"decks=8&hands=2&{BARE}",
        ),
        (
            "The game is played with 4 standard 52-card decks. Cards are reshuffled after every "
            "hand. Ties push. RTP 99.59%.",
            "decks=4&shuffle=round&surrender=no",
        ),
        ("Doubling is allowed on hard totals of 9, 10 and 11 only", "double=9-11&surrender=no"),
        ("Dealer peeks for blackjack on Ace or 10. Double for less", "surrender=no"),
        ("Players can surrender after the dealer checks for blackjack", ""),
        (
            "Dealer does not take a second card until all players have finished",
            "peek=no&surrender=no",
        ),
        ("Player loses all doubles and splits to dealer blackjack", "peek=no&surrender=no"),
        ("No hole card, only original bet lost to dealer blackjack", "surrender=no"),
        (
            "Surrender allowed against any card but an ace; no hole card",
            "peek=no&surrender=not-ace",
        ),
        ("Bank must draw on 16 and stand on 17", "surrender=no"),
        ("Dealer stands on hard 17 and soft 18", "soft17=hit&surrender=no"),
        ("Dealer must stand on 17 and hit soft 17", "soft17=hit&surrender=no"),
        ("Dealer stands on both hard and soft 17", "surrender=no"),
        ("Dealer does not check for blackjack", "peek=no&surrender=no"),
        ("Can only double 10 or 11 at this table", "double=10-11&surrender=no"),
        ("Dealer hits 16 and soft 17", "soft17=hit&surrender=no"),
        ("Spanish 21, eight 48-card decks, all tens removed", "rules=spanish&decks=8"),
        ("2dk H17 DAS sur ASM, 0.26% house edge", "decks=2&soft17=hit"),
        ("8 decks 6to5 cant double after split", f"decks=8&blackjack=6:5&{BARE}"),
        # Labels and their answers
        ("Decks\t8\nSoft 17\tHit\nDAS\tN\nRSA\tY", f"decks=8&soft17=hit&resplit_aces=yes&{BARE}"),
        (
            "Decks - 4; Double: 9-11; Split: once; Surrender: N/A",
            "decks=4&double=9-11&hands=2&surrender=no",
        ),
        ("Max split hands: 3, Payout 6:5, Surrender | Yes", "hands=3&blackjack=6:5"),
        (
            "Number of decks of cards used: 2\nDealer hits or stands on a soft 17: Hits\n"
            "Player can double on: Any first two cards\nPlayer can resplit to: 3 hands\n"
            "Player loses only original bet against dealer BJ: Yes\nSurrender rule: None",
            "decks=2&soft17=hit&hands=3&surrender=no",
        ),
        ("Surrender\tNo\tResplit aces\tallowed", "resplit_aces=yes&surrender=no"),
        ("Resplit aces | No\nSurrender: not available", "surrender=no"),
        ("Number of decks: 8\nHole card: No", "decks=8&peek=no&surrender=no"),
        ("8 decks\nLate surrender - No\nDouble after split", "decks=8&surrender=no"),
        ("6 decks\r\nDAS: No\r\nRSA", f"resplit_aces=yes&{BARE}"),
        ("Surrender\tNo\nResplit aces\tYes", "resplit_aces=yes&surrender=no"),
        ("Dealer hits soft 17: No\nDouble after split", "surrender=no"),
        ("Dealer hits soft 17: Yes, Even money: no", "soft17=hit&even_money=no&surrender=no"),
        ("Insurance: No Resplit aces: Yes", "insurance=no&resplit_aces=yes&surrender=no"),
        ("Surrender: Late", ""),
        ("CSM: No Surrender: Yes", ""),
        ("Decks: 8 CSM: No Side bets: Perfect Pairs", "decks=8&surrender=no"),
        ("Early surrender: No\nDouble after split", "surrender=no"),
        ("Double deck:\nSurrender: yes", "decks=2"),
        ("Surrender: not allowed", "surrender=no"),
        ("6D - H17 - DAS - No RSA", "soft17=hit&surrender=no"),
        ("6D H17 DAS no-RSA", "soft17=hit&surrender=no"),
        ("Double down allowed\non any two cards", "surrender=no"),
        ("Dealer must hit\nsoft 17", "soft17=hit&surrender=no"),
        # Lists
        ("No surrender, insurance or even money", "surrender=no&insurance=no&even_money=no"),
        ("Surrender & insurance are not offered", "surrender=no&insurance=no"),
        ("No resplitting or hitting split aces", "surrender=no"),
        ("Resplit to 3 hands, including aces", "hands=3&resplit_aces=yes&surrender=no"),
        ("6D DAS | LS | no RSA", ""),
        ("6D no DAS or surrender", BARE),
        ("6D / no DAS / LS", "double_after_split=no"),
        ("No insurance and surrender allowed", "insurance=no"),
        ("6D w/ LS w/o DAS", "double_after_split=no"),
        ("1. Eight decks\n2. Dealer hits soft 17", "decks=8&soft17=hit&surrender=no"),
        ("Dealer hits soft\n17. 8 decks", "decks=8&soft17=hit&surrender=no"),
        ("\uf0b7 8 decks\n● Surrender ♠", "decks=8"),
        ("‘6D S17 DAS LS’", ""),
        ("Spanish 21®. Player blackjack beats dealer blackjack", "rules=spanish"),
        ("Free Bet Blackjack™ 6:5", "rules=free-bet&blackjack=6:5"),
        # Numbers that are no depth, and no maximum
        ("6 decks, surrender (50%)", ""),
        ("Late surrender for half your bet", ""),
        ("Surrender allowed (50%)", ""),
        ("DAS LS 4/5 pen", "shuffle=sixth"),
        ("8D DAS LS 5/6 pen", "decks=8&shuffle=sixth"),
        ("2D DAS surrender, 50%", "decks=2&shuffle=half"),
        ("5/6 decks DAS LS", "shuffle=sixth"),
        ("$15 / 8 decks / DAS", "decks=8&surrender=no"),
        ("$25 - 6:5 - DAS", "blackjack=6:5&surrender=no"),
        ("$25 - 50% - DAS, $5-500", "shuffle=half&surrender=no"),
        ("Dealer hits on 16 or less, stands on 17 or more. Split any pair", "surrender=no"),
        ("Dealer must hit soft 17 and stand on hard 17 or above", "soft17=hit&surrender=no"),
        ("Resplit aces up to 3 hands", "resplit_aces=yes&hands=3&surrender=no"),
        ("6D, double down on any 2 cards, including after splits", "surrender=no"),
    ],
)
def test_a_sign_as_it_is_written(sign, query):
    assert read_rules({"rules": sign}) == from_query(query)


@pytest.mark.parametrize(
    ("sign", "cause"),
    [
        ("6D S17 ES OBO", "“ES” and “OBO”.*as a peek"),
        ("6D OBO ES10", "“OBO” and “ES10”"),
        ("6D ES peek", "“ES” and “peek”"),
        ("6D ENHC, dealer peeks", "“dealer peeks” and “ENHC”"),
        ("6D LS ES10", "“LS” and “ES10”"),
        ("6D NLS LSR", "“NLS” and “LSR”"),
        ("6D 75% CSM", "“75%” and “CSM”"),
        ("8D 4.5/6", "“8D” and “4.5/6”"),
        ("H17. Dealer stands on all 17s", "“H17” and “dealer stands on all 17s”"),
        ("6D D8", "“D8” is a real rule"),
        ("6 decks, blackjack pays 8 to 5", "8 TO 5” is a real rule"),
        ("6D 1.5/6", "may be what is cut off"),
        ("8D H17 DAS 1.5 decks cut", "“1.5 DECKS CUT” may be what is cut off"),
        ("6D H17 DAS 1/2 deck pen", "may be what is cut off"),
        ("6/8 decks H17", "two sizes of shoe"),
        ("6 decks, late surrender 1/2", "what that costs"),
        ("6 decks. Pays 2 to 1", "what insurance pays, or a blackjack"),
        ("Insurance pays 3 to 2", "is a real rule"),
        ("Insurance, 8 decks, 2:1", "“2:1” may be what insurance pays"),
        ("No even money, 1:1", "“1:1” may be what even money pays"),
        ("5 card charlie 2:1", "what a Charlie pays"),
        ("Five card Charlie pays 3 to 2", "what a Charlie pays"),
        ("5 card Charlie 3:2", "what a Charlie pays"),
        ("Six card Charlie (3 to 2)", r"“6 CARD CHARLIE \(3 TO 2\)” may give what a Charlie"),
        ("Free Bet, free split on all pairs", "may include tens"),
        ("Split aces receive one card only, no resplit", "“NO RESPLIT” may be about split aces"),
        ("Split aces once only (no double down)", "“NO DOUBLE DOWN” may be about split aces"),
        ("One card on split aces. Re-splitting is not allowed", "about split aces alone"),
        ("Re-split up to 2 times", "may or may not count the first split"),
        ("Split 4 times", "is a real rule"),
        ("Split 3 times (3 hands)", "gives two numbers of hands"),
        ("6 decks, dealer stands on hard 17", "“dealer stands on hard 17” leaves out soft 17"),
        ("6 decks, auto shuffler", "or only between shoes"),
        ("Cannot resplit aces/hit split aces", "one of the two, or both"),
        ("Can't double after split & surrender", "one of the two, or both"),
        ("No doubling and hitting split aces", "one of the two, or both"),
        ("Blackjack: even money", "what a blackjack pays, or the offer"),
        ("Single deck, blackjack even money", "what a blackjack pays, or the offer"),
        ("6D H17 no DAS/LS", "“NO DAS/LS” may forbid one of the two"),
        ("6D H17 DAS no RSA/HSA", "one of the two, or both"),
        ("No resplit/hit split aces", "one of the two, or both"),
        ("6D H17 no DAS & RSA", "one of the two, or both"),
        ("6D DAS/RSA not allowed", "one of the two, or both"),
        ("Spanish 21, double on any two cards only", "“ONLY”"),
        ("DAS - No Surrender: Yes", "“YES”"),
        ("BLACKJACK • PAYS 2 TO 1 • INSURANCE • PAYS 2 TO 1", "what insurance pays"),
        ("Payout: 1:1\nInsurance: 2:1", "what any win pays"),
        ("Double after split and resplitting are not allowed", "one of the two, or both"),
        ("Early surrender and double after split are not allowed", "one of the two, or both"),
        ("Surrender, insurance are not offered", "forbid them all"),
        ("6D H17 no DAS/surr", "one of the two, or both"),
        ("No mid-shoe entry/surrender", "one of the two, or both"),
        ("Split aces: one card only, split once", "about split aces alone"),
        ("| Decks | 6 |\n| DAS | Yes |\n| Surrender | - |", "“SURRENDER” has no yes or no"),
        ("Decks\t6\nSurrender\t\nDAS\tYes", "“SURRENDER” has no yes or no"),
        ("Decks: 6\nCSM: -\nDAS: Yes", "“CSM” has no yes or no"),
        ("Decks: 6\nDealer hits soft 17:\nDAS: Yes", "SOFT 17” has no yes or no"),
        ("Decks\t6\nH17\t-\nDAS\tYes", "“H17” has no yes or no"),
        ("Decks 6 Surrender No Side bets Perfect Pairs", "“NO”"),
        ("6D H17 +DAS -surrender", "“-SURRENDER” could mean"),
        ("6D H17 DAS (-LS)", "“-LS” could mean"),
        ("Dealer hits soft 17, DD: yes", "“YES”"),
        ("Spanish rules, 6 decks", "“SPANISH”"),
        ("H17 DAS .5 deck", "“5 DECK”"),
        ("6D DAS: no RSA", "“DAS: NO” may deny"),
        ("6D H17 DAS no\nsurrender", "“DAS NO” may deny"),
        ("6D DAS\nNot allowed: RSA", "“NOT ALLOWED”"),
        ("Surrender, resplitting aces, and hitting split aces are not allowed", "forbid them all"),
        ("Surrender / double after split not allowed", "one of the two, or both"),
        ("6D H17 DAS\nRSA/HSA: No", "one of the two, or both"),
        ("Decks\t6\nSurrender\t–\nResplit aces\t–", "“SURRENDER” has no yes or no"),
        ("Decks: 6\nSurrender:\nResplit aces:", "“SURRENDER” has no yes or no"),
        ("6/8 deck shoe", "two sizes of shoe"),
        ("6 decks, insurance 50%", "what that costs"),
        ("8 decks, 99.59%", "“99.59%” is no share"),
        ("6D H17 DAS .50%", "“50%”"),
        ("6D DAS ✗", "“✗”"),
        ("No resplit, RSA", "“no resplit” and “RSA”"),
        ("No doubling, DAS", "“no doubling” and “DAS”"),
        ("1D H17 RO6", "“RO6” is a real rule"),
        ("6D 120%", "“120%”"),
        ("6 decks, dealer wins ties", "“DEALER WINS TIES”"),
        ("6 decks, no blackjack", "“NO”"),
        ("6 decks, dealer pushes on 22", "only in Free Bet"),
        ("Spanish 21, no surrender", "cannot deal Spanish 21 with “no surrender”"),
        ("Spanish 21, 2D", "cannot deal Spanish 21 with “2D”"),
        ("Spanish 21, six card 21 pays 3 to 2", "6 CARD 21 PAYS 3 TO 2” is a real rule"),
        ("Spanish 21, suited 6-7-8 pays 3 to 1", "is a real rule"),
        ("8 decks, 5 card 21 pays 3:2", "only in Spanish 21"),
        ("Double after split and surrender not allowed", "one of the two, or both"),
        ("No insurance and surrender", "one of the two, or both"),
        ("$25", "no rule set called"),
        ("6D " * LONGEST, "too long"),
    ],
)
def test_nothing_is_guessed(sign, cause):
    with pytest.raises(RuleError, match=cause):
        read_rules({"rules": sign})


@pytest.mark.parametrize("between", [", ", "/"])
@pytest.mark.parametrize(
    "thing", ["insurance", "even money offered", "late surrender", "RSA", "surr"]
)
def test_a_long_list_comes_to_an_end(thing, between):
    sign = between.join([thing] * (LONGEST // len(thing + between)))
    assert read_rules({"rules": sign}) == read_rules({"rules": thing})


LABELS = {
    "double_after_split": ("DAS", "Double after split"),
    "resplit_aces": ("RSA", "Re-split aces"),
    "hit_split_aces": ("HSA", "Hit split aces"),
    "surrender": ("Surrender", "Late surrender"),
    "insurance": ("Insurance",),
    "peek": ("Dealer peeks",),
}


@pytest.mark.parametrize("between", ["\n", "\r\n", ", ", " | ", "\n• "])
@pytest.mark.parametrize("mark", [": ", " – ", "\t", "? ", "="])
def test_each_answer_stays_with_its_label(mark, between):
    chance = random.Random(mark + between)
    for _ in range(8):
        said = {key: chance.choice(("yes", "no")) for key in chance.sample(list(LABELS), 4)}
        said |= {"peek": "yes"} if said.get("surrender") == "yes" else {}
        sign = between.join(f"{chance.choice(LABELS[key])}{mark}{said[key]}" for key in said)
        rules = read_rules({"rules": sign})
        assert {key: rules.word(key) for key in said} == said, sign


def test_a_reading_keeps_what_was_said_apart_from_what_was_assumed():
    reading = read_sign("2D DS 65% $10-$200")
    assert reading.phrases == {"decks": "“2D”", "double_after_split": "“DS”", "shuffle": "“65%”"}
    assert reading.assumed == {"surrender": "no", "resplit_aces": "no", "hit_split_aces": "no"}
    assert [note[:10] for note in reading.notes] == ["“65%” is t", "“$10-$200”"]


def test_a_limit_on_aces_is_said_to_hold_for_every_pair():
    (note,) = read_sign("Aces may be resplit to 3 hands").notes
    assert note.startswith("“aces may be resplit to 3 hands” is taken as the limit for every pair")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("rules=spanish&decks=2", "decks cannot be 2"),
        ("rules=spanish&blackjack=6:5", "Only decks, shuffle and soft17"),
        ("rules=spanish&even_money=no", "even_money"),
        ("rules=free-bet&surrender=yes", "surrender is always no"),
    ],
)
def test_a_relative_keeps_its_own_rules(query, cause):
    with pytest.raises(RuleError, match=cause):
        from_query(query)


def test_a_relative_is_stored_under_its_own_name():
    assert [rules.stored for rules in RELATIVES.values()] == ["rules=spanish", "rules=free-bet"]
    changed = from_query("rules=Free Bet&decks=8&soft17=hit")
    assert (changed.stored, changed.name) == ("rules=free-bet&decks=8", "Free Bet")
    assert from_query("soft17=hit&resplit_aces=yes&surrender=no").stored.startswith(
        "rules=standard"
    )
