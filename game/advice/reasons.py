"""Why the best move is best, in a sentence or two. Every claim is read off the numbers."""

from game.advice.figures import places_apart
from game.advice.naming import hand_name
from game.advice.prospects import Prospects
from game.advice.relative_reasons import relatives_idea
from game.display.vocabulary import Vocabulary
from game.display.words import a_card, percent
from game.engine.amounts import Amount, written
from game.engine.hand import Outcome, total
from game.engine.moves import Move
from game.solver.insurance import BREAK_EVEN
from game.solver.ranking import NOISE


def reason(odds: Prospects, bet: Amount, words: Vocabulary) -> str:
    if Move.EVEN_MONEY in odds.values:
        return _even_money(odds, bet, words)
    if odds.decision.is_insurance:
        return _insurance(odds)
    idea = relatives_idea(odds, words) or _against_played(odds) or _IDEAS[odds.best](odds)
    return f"{idea} {_margin(odds, odds.rival, bet, words)}" if odds.rival else idea


def places(odds: Prospects, bet: Amount) -> int:
    """Enough decimal places to tell the best move from its rival."""
    best, second = odds.values[odds.best], odds.values[odds.rival or odds.best]
    return places_apart(best * bet, second * bet, 2 if bet < 100 else 1)


def _against_played(odds: Prospects) -> str:
    """The ideas behind a hit and a stand are about each other. These are about the other moves."""
    hand, half = hand_name(odds.decision), a_card(odds.decision.cards[0])
    match odds.best, odds.played:
        case (Move.HIT | Move.STAND, Move.SURRENDER):
            return f"Surrendering gives up half for certain, and your {hand} does better than that."
        case (Move.HIT | Move.STAND, Move.SPLIT):
            return f"Two hands that each start from {half} do no better than one {hand}."
        case (Move.HIT, Move.DOUBLE):
            return (
                "A double puts twice as much on a single card, while a hit leaves you free to draw."
            )
    return ""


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
        size = odds.rules.charlie
        if risk <= NOISE:
            return (
                "One more card cannot bust you, "
                f"and it makes a {size}-Card Charlie, which wins at once."
            )
        return (
            f"One more card fits {percent(1 - risk)} of the time "
            f"and makes a {size}-Card Charlie, which wins at once."
        )
    if risk > NOISE:
        return (
            f"A hit busts you {percent(risk)} of the time, "
            f"but standing on {hand} loses {loses} of the time."
        )
    if odds.rival is Move.DOUBLE:
        return "One more card cannot bust you, and unlike a double, a hit lets you draw again."
    return f"One more card cannot bust you, and standing on {hand} loses {loses} of the time."


def _double(odds: Prospects) -> str:
    # A double that beats a hit is worth more than nothing, so it wins more often than it loses.
    return (
        f"With just one more card, your {hand_name(odds.decision)} wins more often than it loses "
        f"against {a_card(odds.decision.up)}, so it is worth having twice as much in play."
    )


def _split(odds: Prospects) -> str:
    hand = hand_name(odds.decision)
    halves = f"two hands that each start from {a_card(odds.decision.cards[0])}"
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


def _margin(odds: Prospects, second: Move, bet: Amount, words: Vocabulary) -> str:
    if odds.values[odds.best] - odds.values[second] <= NOISE:
        return f"Here {words.doing(second)} is just as good."

    digits = places(odds, bet)

    def result(move: Move, amount: str) -> str:
        average = round(odds.values[move] * bet, digits)
        amount = amount.format(figure=f"{abs(average):,.{digits}f}", unit=words.unit)
        if average > 0:
            return f"{words.doing(move)} wins {amount}"
        if average < 0:
            return f"{words.doing(move)} loses {amount}"
        return f"{words.doing(move)} breaks even"

    best, runner_up = result(odds.best, "{figure} {unit}"), result(second, "{figure}")
    return f"On average {best}, while {runner_up}."


def _insurance(odds: Prospects) -> str:
    ten = odds.dealer["blackjack"]
    digits = places_apart(100 * ten, 100 * BREAK_EVEN, 1)
    if abs(ten - BREAK_EVEN) <= NOISE:
        verdict = "Here the chance is exactly that, so it makes no difference."
    elif odds.best is Move.INSURE:
        verdict = f"Here the chance is {percent(ten, digits)}, so on average insurance gains."
    else:
        verdict = f"Here the chance is {percent(ten, digits)}, so on average insurance loses."
    return (
        "Insurance wins only if the dealer’s hidden card counts 10, and needs that one time in "
        f"three ({percent(BREAK_EVEN, digits)}) to break even. {verdict}"
    )


def _even_money(odds: Prospects, bet: Amount, words: Vocabulary) -> str:
    waiting, sure = odds.values[Move.DECLINE], odds.values[Move.EVEN_MONEY]
    average = f"{waiting * bet:,.{places(odds, bet)}f}"
    if abs(waiting - sure) <= NOISE:
        verdict = f"That averages {average}, the same as the sure {written(bet)}."
    elif waiting > sure:
        verdict = f"That averages {average}, more than the sure {written(bet)}."
    else:
        verdict = f"That averages {average}, less than the sure {written(bet)}."
    win = written(odds.rules.payout * bet)
    return (
        f"If you decline, you win {win} {words.unit} unless the dealer has blackjack too, "
        f"which happens {percent(odds.dealer['blackjack'])} of the time and wins you nothing. "
        f"{verdict}"
    )


def chart_and_count(charted: Move, counted: Move, words: Vocabulary) -> str:
    return f"By the chart, {words.verb(charted)}; by the count, {words.verb(counted)}."
