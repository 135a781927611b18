"""The chapters, in reading order. A new one is a row here and guide/chapters/SLUG.html."""
# ruff: noqa: E501 (a chapter is one line)

from dataclasses import dataclass

from game.engine.rules import RELATIVES
from game.engine.variant import BLACKJACK, Variant
from game.responses import address

BASICS, BETTER, AWAY, LOOK_UP = "The game", "Playing well", "Away from the screen", "Look it up"


@dataclass(frozen=True, slots=True)
class Chapter:
    """`emblem` is the cards that stand for it in the index, and `game` is what it teaches."""

    part: str
    slug: str
    title: str
    emblem: str
    summary: str
    game: Variant = BLACKJACK

    @property
    def path(self) -> str:
        return address("guide:chapter", self.slug)

    @property
    def template(self) -> str:
        return f"guide/chapters/{self.slug}.html"

    @property
    def number(self) -> int:
        return CHAPTERS.index(self) + 1

    @property
    def previous(self) -> "Chapter | None":
        return CHAPTERS[self.number - 2] if self.number > 1 else None

    @property
    def next(self) -> "Chapter | None":
        return CHAPTERS[self.number] if self.number < len(CHAPTERS) else None


# fmt: off
CHAPTERS = (
    Chapter(BASICS, "how-to-play", "How to play", "AS KH", "The goal, the deal, your two main moves and who wins: all you need to sit down and play."),
    Chapter(BASICS, "card-values", "Card values", "AD 6C", "What each card counts, why an ace has two values, and how to add up any hand at a glance."),
    Chapter(BASICS, "double-split-surrender", "Double, split and surrender", "8C 8H", "The three moves that change what you have at stake: when each is allowed, and what it costs."),
    Chapter(BASICS, "insurance", "Insurance and even money", "QC AH", "The offer that comes with a dealer’s ace, and the arithmetic that tells you how to answer."),
    Chapter(BASICS, "dealer", "How the dealer plays", "TD 7S", "The hole card, the peek and soft 17, and where the dealer finishes from every up card."),
    Chapter(BASICS, "payouts", "What each hand pays", "JH AC", "Every way a round can end, with exactly what it wins or loses."),
    Chapter(BETTER, "strategy", "Strategy", "6H 5S", "The best move for every hand, the few ideas behind it, and what perfect play cannot do."),
    Chapter(BETTER, "rule-variations", "Rule variations", "7D 7C", "No two tables are quite alike. What every rule means, and what it costs you or gives you."),
    Chapter(BETTER, "counting", "Counting cards", "KC 5D", "How the Hi-Lo count works, when it changes a move, and what it really gains."),
    Chapter(AWAY, "with-friends", "Playing with friends", "QH JS", "The same hands for everyone on screen, or one deck at a kitchen table, with a sheet to print."),
    Chapter(AWAY, "real-table", "At a real table", "9S KD", "Hand signals, minimums, good manners, other players, a second hand, and setting a limit."),
    Chapter(AWAY, "what-an-evening-costs", "What an evening costs", "TH 9C", "The price of a few hours at a casino table, how far luck moves it, and how much to bring."),
    Chapter(AWAY, "side-bets", "Side bets", "7H 7D", "Perfect Pairs and 21+3: what wins, how often, and what they cost beside the main game."),
    Chapter(AWAY, "relatives", "Blackjack’s relatives", "AC QD", "Pontoon, Spanish 21, Double Exposure, Free Bet and Switch: what each gives you, and where the catch is."),
    Chapter(AWAY, "spanish-21", "Spanish 21", "6S 7S", "Bonuses, late doubles and rescues, the missing 10s that pay for them, and the habits to unlearn.", RELATIVES["spanish"].variant),
    Chapter(AWAY, "free-bet", "Free Bet", "6D 4C", "Doubles and splits at the house’s expense, the dealer’s 22 that pays for them, and the habits to unlearn.", RELATIVES["free-bet"].variant),
    Chapter(AWAY, "history", "Where blackjack comes from", "AS JC", "Four centuries of twenty-one, from a tale by Cervantes to the first computed strategy."),
    Chapter(LOOK_UP, "faq", "Questions and answers", "2H QS", "The FAQ: whether the dealer cheats, where your game is kept, and what else people ask."),
    Chapter(LOOK_UP, "glossary", "Glossary", "3D KS", "The words of blackjack, each in a sentence or two."),
)
# fmt: on

BY_SLUG = {chapter.slug: chapter for chapter in CHAPTERS}
BY_RELATIVE = {chapter.game: chapter for chapter in CHAPTERS if chapter.game != BLACKJACK}
