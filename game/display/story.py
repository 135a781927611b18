"""What the table says: whose move it is, and why each hand won or lost."""

from django.utils.text import get_text_list

from game.display.vocabulary import Vocabulary
from game.display.words import a_card, total_name
from game.engine.amounts import Amount, size, written
from game.engine.hand import Hand, Outcome, is_blackjack, total
from game.engine.moves import Move, insurance_moves
from game.engine.round import Round, Stage
from game.engine.settlement import INSURANCE_PAYS, pays


def message(state: Round, words: Vocabulary, *, totals: bool = True) -> str:
    if state.finished:
        return _result(state, words)
    return _offer(state, words) if state.stage is Stage.INSURANCE else _prompt(state, totals)


def reason(state: Round, hand: Hand, words: Vocabulary) -> str:
    """Why a hand ended as it did, in few enough words to stand under one of four."""
    ours, theirs = hand.total.points, total(state.dealer_shown)
    match hand.outcome:
        case Outcome.WIN:
            return "Dealer busts" if theirs.bust else f"{ours} beats {theirs.points}"
        case Outcome.LOSE if is_blackjack(state.dealer_shown):
            return "To a blackjack"
        case Outcome.LOSE:
            return f"{theirs.points} beats {ours}"
        case Outcome.PUSH:
            return "Two blackjacks" if hand.is_blackjack else f"Both have {ours}"
        case Outcome.EVEN_MONEY:
            return words.move_name(Move.EVEN_MONEY)
        case Outcome.CHARLIE:
            return f"{len(hand.cards)}-Card Charlie"
        case Outcome.BLACKJACK:
            return "Blackjack"
        case Outcome.BUST:
            return "Over 21"
        case Outcome.SURRENDER:
            return "Surrendered"
        case Outcome.FORFEIT:
            return "Given up"
        case None:
            return ""


def _offer(state: Round, words: Vocabulary) -> str:
    if Move.EVEN_MONEY in state.legal:
        full = state.bet * pays(state.rules, Outcome.BLACKJACK)
        return words.even_money_offer.format(bet=written(state.bet), full=written(full))
    cost = state.cost(Move.INSURE)
    return (
        f"The dealer shows an ace. Insure for {written(cost)}? "
        f"It wins {written(cost * INSURANCE_PAYS)} if the dealer has blackjack."
    )


def _prompt(state: Round, totals: bool) -> str:
    hand = state.hand
    facing = f"{total_name(hand.cards, from_split=True)} against {a_card(state.up)}."
    said = [facing] if totals else []
    if len(state.hands) > 1:
        which = f"Hand {state.active + 1} of {len(state.hands)}"
        said = [f"{which}: {facing.lower()}" if totals else f"{which}."]
    elif len(hand.cards) == 2 and state.peeked:
        said = ["The dealer peeks: no blackjack."]
        if state.insurance:
            said.append(f"You lose the {written(state.insurance)} insurance.")
    if short := get_text_list(list(state.unaffordable)):
        said.append(f"A {short} takes {written(state.bet)} more; you have {written(state.spare)}.")
    elif not state.moves and insurance_moves(state.rules, hand, state.up):
        said.append("You have too little left to insure.")
    else:
        said.append("Your move.")
    return " ".join(said)


def _result(state: Round, words: Vocabulary) -> str:
    said = [_cause(state, words)]
    if state.insurance and not state.forfeited:
        side = state.insurance_result
        sentence = "Insurance wins {}." if side > 0 else "Insurance loses {}."
        said.append(sentence.format(written(size(side))))
    said.append(_net(state.net, in_all=len(state.hands) > 1 or bool(state.insurance)))
    return " ".join(said)


def _cause(state: Round, words: Vocabulary) -> str:
    hand, dealer = state.hands[0], total(state.dealer)
    outcomes = {each.outcome for each in state.hands}
    if state.forfeited:
        return "The round was given up."
    if outcomes & {Outcome.WIN, Outcome.LOSE, Outcome.PUSH}:
        if is_blackjack(state.dealer):
            return _dealer_blackjack(state)
        if dealer.bust:
            return f"Dealer busts with {dealer.points}."
        if len(state.hands) > 1:
            return f"Dealer stands on {dealer.points}."
    elif len(state.hands) > 1:
        return "Every hand busts." if outcomes == {Outcome.BUST} else "The dealer need not draw."
    ours = hand.total.points
    match hand.outcome:
        case Outcome.BLACKJACK:
            return words.blackjack_dealt.format(payout=words.payout(state.rules))
        case Outcome.EVEN_MONEY:
            return words.even_money_taken
        case Outcome.CHARLIE:
            return f"{len(hand.cards)} cards without busting: a Charlie!"
        case Outcome.BUST:
            return f"You bust with {ours}."
        case Outcome.SURRENDER:
            return "You surrender and keep half."
        case Outcome.WIN:
            return f"Your {ours} beats the dealer’s {dealer.points}."
        case Outcome.LOSE:
            return f"Dealer’s {dealer.points} beats your {ours}."
        case _:
            return f"You both have {ours}: a push."


def _dealer_blackjack(state: Round) -> str:
    if state.hands[0].is_blackjack:
        return "You both have blackjack: a push."
    return "The dealer peeks and has blackjack." if state.peeked else "The dealer has blackjack."


def _net(net: Amount, *, in_all: bool) -> str:
    if not net:
        return "You break even."
    amount = written(size(net))
    if in_all:
        return f"You win {amount} in all." if net > 0 else f"You lose {amount} in all."
    return f"You win {amount}." if net > 0 else f"You lose {amount}."
