"""What people type, for passages that say it in other words and for pages that are no chapter."""
# ruff: noqa: E501 (a passage is one line)

from game.responses import address
from guide.passages import Passage

# fmt: off
OTHER_WORDS = {
    "how-to-play#goal": "rules of the game, aim, object, point, how do you win at blackjack, basics, beginner, 21",
    "how-to-play#hit-and-stand": "hit me, stay, draw another card, how many cards can I take, who goes first",
    "how-to-play#winning": "tie, draw, same total, who wins",
    "how-to-play#first-plan": "tips, beginner, simple strategy, hint, coach, sound, settings, help",
    "card-values#values": "how much is a king, queen, jack, face card or picture card worth, points, jokers",
    "card-values#aces": "how much is an ace worth, value, one or eleven, high or low",
    "card-values#soft-and-hard": "difference, soft total, hard total",
    "card-values#risk": "odds, probability, chance of busting",
    "double-split-surrender#double": "double down",
    "double-split-surrender#double-why": "when to double down, good idea",
    "double-split-surrender#surrender-why": "when to surrender, fold, is it worth it",
    "insurance#short-answer": "is insurance worth it, good bet, bad bet, buy",
    "insurance#offer": "dealer has an ace, asking me",
    "insurance#when-right": "is even money worth it",
    "dealer#no-choices": "when does the dealer hit, stand or stop, dealer rules, croupier",
    "dealer#finishes": "how often does the dealer bust, odds, probability",
    "dealer#advantage": "why does the house or casino always win",
    "payouts#reading": "what does 3:2 mean",
    "payouts#blackjack": "how much does a blackjack pay, win for a blackjack, worth, odds or probability of a blackjack",
    "strategy#chart": "cheat sheet, basic strategy card, table",
    "strategy#twelve-to-sixteen": "when to hit, when to stand, hit on 13, 14 or 15, stiff",
    "strategy#pairs": "when to split, which pairs, 8s, 10s, kings, fives",
    "strategy#perfect-play": "odds or chances of winning, make money, profit, beat the casino",
    "strategy#betting-systems": "martingale, progression, double after losing, streak, hot table, due",
    "rule-variations#house-edge": "RTP, return to player, advantage, odds",
    "rule-variations#casinos": "Las Vegas, Atlantic City, European, double deck, six to five, best table",
    "rule-variations#decks": "how many decks, single deck, packs",
    "rule-variations#blackjack": "6 to 5, 3 to 2, 6:5, 3:2",
    "rule-variations#shuffle": "CSM, continuous shuffling machine, penetration",
    "rule-variations#shorthand": "abbreviations, 1D 2D 4D 6D 8D S17 H17 DAS NDAS D9 D10 RSA HSA LS ES ENHC",
    "rule-variations#charlie": "five card trick, five cards",
    "counting#gain": "bet ramp, bet spread, win rate, make a living, risk of ruin, N0",
    "counting#changing-moves": "deviations, index plays, indexes",
    "counting#published": "I18, Fab Four, Schlesinger",
    "what-an-evening-costs#price": "hourly loss, expected loss, how much will I lose, hands per hour",
    "what-an-evening-costs#luck": "variance, standard deviation, swings",
    "what-an-evening-costs#bankroll": "how much money should I bring or take, budget, risk of ruin, going broke",
    "what-an-evening-costs#vegas": "trip, holiday, vacation, weekend",
    "counting#in-casinos": "is it illegal, legal, banned, allowed",
    "side-bets#short-answer": "are side bets worth it, bonus bet",
    "side-bets#twenty-one-plus-three": "21 plus 3, poker, trips",
    "relatives#pontoon": "same as blackjack, difference",
    "real-table#hand-signals": "am I allowed to touch my cards in a casino, gestures",
    "real-table#manners": "etiquette, tip the dealer",
    "real-table#setting-a-limit": "addiction, problem gambling, responsible, quit",
    "with-friends#what-you-need": "how many players, two players, at home, kids, family",
    "history#america": "why is it called blackjack, origin of the name",
    "history#spain": "who invented blackjack, history, origin",
    "faq#does-the-dealer-cheat": "is it rigged, fixed, fair, random, a scam, honest, RNG, provably fair",
    "faq#blackjack-or-21": "we both have 21, both get 21, both have blackjack, both get blackjack",
    "faq#points-and-chips": "broke, no chips left, reload, more chips",
    "faq#stop-and-come-back": "save, pause, resume, log in, sign in, sync, delete my data",
    "faq#real-money": "is it free, cost, cash out, deposit, withdraw",
    "faq#best-move-lost": "why do I keep losing, always lose, unlucky",
    "faq#move-not-offered": "cannot, can’t, button grey, greyed out, disabled",
}

# The route, the title, what it is, and other words for it.
_PAGES = (
    ("guide:learn", "Learn in five minutes", "A guided first game: eight hands that each teach one idea.", "5 minutes, tutorial, beginner, never played, quick start, teach me, learn blackjack"),
    ("guide:score_sheet", "Rules and score sheet", "The rules and a table of scores, to print on one page.", "scorecard, printable, PDF"),
    ("tools:strategy", "The strategy chart", "The best move for every hand under any rules, to print or compare.", "cheat sheet, pocket card, basic strategy, house edge calculator"),
    ("tools:hand", "Analyse a hand", "Name your cards and the dealer’s, and see what every move is worth.", "analyze, calculator, what should I do, vs, versus"),
    ("tools:bankroll", "Plan a trip", "What your own trip costs, and the bankroll to bring.", "calculator, planner, budget, risk of ruin, bet ramp"),
    ("tools:indices", "Index plays", "The true count at which each move changes, under any rules.", "indices, indexes, deviations, Hi-Lo chart"),
    ("course:course", "The course", "Short lessons and an exam, to make you ready for a real table.", "learn basic strategy, memorise the chart, memorize, test, am I ready"),
    ("challenges:daily", "The daily", "Ten picked hands, the same for everyone, ranked by decisions.", "puzzle of the day, today, streak"),
    ("challenges:new", "Make a challenge", "The same hands for your friends or your class, by link or live.", "multiplayer, online, invite, classroom, tournament, leaderboard"),
    ("practice:practice", "Practice", "Quick drills that bring back the hands you miss.", "practise, trainer, training, quiz, flashcards, memorise, memorize"),
    ("records:fair", "Check a shuffle", "Turn a shoe’s secret back into the order of its cards.", "verify, proof, fingerprint"),
)
# fmt: on


def other_words(passage: Passage) -> str:
    return OTHER_WORDS.get(
        passage.address.removeprefix(address("guide:index")).replace("/", ""), ""
    )


def other_pages() -> list[tuple[Passage, str]]:
    return [(Passage("", title, address(route), text), also) for route, title, text, also in _PAGES]
