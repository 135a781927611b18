"""Why the best move is best, in a sentence or two. Every claim is read off the numbers."""

from game.advice.figures import percent, places_apart
from game.advice.insurance import BREAK_EVEN
from game.advice.prospects import Prospects
from game.engine.amounts import Amount, written
from game.engine.games import Kind
from game.engine.hand import Outcome, total
from game.engine.moves import Decision, Move
from game.felt import words
from game.solver.ranking import NOISE


def reason(odds: Prospects, bet: Amount, kind: Kind) -> str:
    if Move.EVEN_MONEY in odds.values:
        return _even_money(odds, bet, kind)
    if odds.decision.is_insurance:
        return _insurance(odds)
    idea = _IDEAS[odds.best](odds)
    return f"{idea} {_margin(odds, odds.second, bet, kind)}" if odds.second else idea


def hand_name(decision: Decision) -> str:
    """As it reads inside a sentence: hard 16."""
    return words.total_name(decision.cards, from_split=decision.from_split).lower()


def spot_name(decision: Decision, cards: int = 2) -> str:
    """Hard 16 against a king. More `cards` than two are mentioned."""
    hand = hand_name(decision).capitalize()
    if Move.SPLIT in decision.moves:
        half = decision.cards[0] if decision.cards[0][0] == decision.cards[1][0] else "T"
        hand = f"A pair of {words.a_card(half).split()[1]}s"
    return f"{hand}{f' in {cards} cards' * (cards > 2)} against {words.a_card(decision.up)}"


def places(odds: Prospects, bet: Amount) -> int:
    """Enough decimal places to tell the best move from the next."""
    best, second = odds.values[odds.best], odds.values[odds.second or odds.best]
    return places_apart(best * bet, second * bet, 2 if bet < 100 else 1)


def _stand(odds: Prospects) -> str:
    hand, wins = hand_name(odds.decision), percent(odds.standing(Outcome.WIN))
    if odds.bust is None:
        return f"A split ace gets no more cards, and your {hand} wins {wins} of the time."
    risk = percent(odds.bust)
    if odds.bust <= NOISE:
        return (
            f"Your {hand} wins {wins} of the time as it is, and although one more card "
            "cannot bust it, drawing does no better."
        )
    if total(odds.decision.cards).points < 17:
        return (
            f"A hit would bust you {risk} of the time, so leave the risk to the dealer, "
            f"who must draw to 17 and busts {wins} of the time."
        )
    return (
        f"Your {hand} wins {wins} of the time as it is, and a hit would bust it {risk} of the time."
    )


def _hit(odds: Prospects) -> str:
    hand, risk = hand_name(odds.decision), odds.bust or 0.0
    loses = percent(odds.standing(Outcome.LOSE))
    if odds.rules.is_charlie(len(odds.decision.cards) + 1):
        charlie = f"a {odds.rules.charlie}-Card Charlie, which wins at once"
        if risk <= NOISE:
            return f"One more card cannot bust you, and it makes {charlie}."
        return f"One more card fits {percent(1 - risk)} of the time and makes {charlie}."
    if risk > NOISE:
        return (
            f"A hit busts you {percent(risk)} of the time, "
            f"but standing on {hand} loses {loses} of the time."
        )
    if odds.second is Move.DOUBLE:
        return "One more card cannot bust you, and unlike a double, a hit lets you draw again."
    return f"One more card cannot bust you, and standing on {hand} loses {loses} of the time."


def _double(odds: Prospects) -> str:
    # A double that beats a hit is worth more than nothing, so it wins more often than it loses.
    return (
        f"With just one more card, your {hand_name(odds.decision)} wins more often than it loses "
        f"against {words.a_card(odds.decision.up)}, so it is worth having twice as much in play."
    )


def _split(odds: Prospects) -> str:
    hand = hand_name(odds.decision)
    halves = f"two hands that each start from {words.a_card(odds.decision.cards[0])}"
    apart, together = odds.values[Move.SPLIT], odds.values[odds.second or Move.SPLIT]
    if apart < 0:
        return f"This is a losing spot either way, but {halves} lose less than one {hand}."
    if abs(together) < 0.01:
        return f"Your {hand} only about breaks even, but {halves} come out ahead."
    if together < 0:
        return f"Kept together, these cards are a losing {hand}, but {halves} come out ahead."
    return f"Your {hand} is already ahead, but {halves} win more."


def _surrender(odds: Prospects) -> str:
    danger = f"standing loses {percent(odds.standing(Outcome.LOSE))} of the time"
    if odds.dealer["blackjack"]:
        danger = f"the dealer has blackjack {percent(odds.dealer['blackjack'])} of the time"
    if odds.bust:
        danger += f", and a hit busts {percent(odds.bust)} of the time"
    return f"Giving up half costs less than playing on: {danger}."


_IDEAS = {
    Move.STAND: _stand,
    Move.HIT: _hit,
    Move.DOUBLE: _double,
    Move.SPLIT: _split,
    Move.SURRENDER: _surrender,
}


def _margin(odds: Prospects, second: Move, bet: Amount, kind: Kind) -> str:
    if odds.values[odds.best] - odds.values[second] <= NOISE:
        return f"Here {words.doing(second)} is just as good."

    def result(move: Move, unit: str = "") -> str:
        average = round(odds.values[move] * bet, digits := places(odds, bet))
        if not average:
            return f"{words.doing(move)} breaks even"
        verb = "wins" if average > 0 else "loses"
        return f"{words.doing(move)} {verb} {abs(average):,.{digits}f}{unit}"

    return f"On average {result(odds.best, f' {kind}')}, while {result(second)}."


def _insurance(odds: Prospects) -> str:
    ten = odds.dealer["blackjack"]
    digits = places_apart(100 * ten, 100 * BREAK_EVEN, 1)
    if abs(ten - BREAK_EVEN) <= NOISE:
        verdict = "exactly that, so it makes no difference"
    else:
        gains = "gains" if odds.best is Move.INSURE else "loses"
        verdict = f"{percent(ten, digits)}, so on average insurance {gains}"
    return (
        "Insurance wins only if the dealer’s hidden card counts 10, and needs that one time in "
        f"three ({percent(BREAK_EVEN, digits)}) to break even. Here the chance is {verdict}."
    )


def _even_money(odds: Prospects, bet: Amount, kind: Kind) -> str:
    waiting = odds.values[Move.DECLINE]
    than = "more than" if waiting > odds.values[Move.EVEN_MONEY] else "less than"
    if abs(waiting - odds.values[Move.EVEN_MONEY]) <= NOISE:
        than = "the same as"
    win = written(odds.rules.payout * bet)
    return (
        f"If you decline, you win {win} {kind} unless the dealer has blackjack too, "
        f"which happens {percent(odds.dealer['blackjack'])} of the time and wins you nothing. "
        f"That averages {waiting * bet:,.{places(odds, bet)}f}, {than} the sure {written(bet)}."
    )
