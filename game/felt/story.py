"""What the table says: whose move it is, and why each hand won or lost."""

from game.engine.amounts import Amount, size, written
from game.engine.games import Kind
from game.engine.hand import Hand, Outcome, is_blackjack, total
from game.engine.moves import Move, insurance_moves
from game.engine.round import Round, Stage
from game.engine.settlement import INSURANCE_PAYS, pays
from game.felt import words

OUTCOME_NAMES = {
    Outcome.BLACKJACK: "Win",
    Outcome.EVEN_MONEY: "Win",
    Outcome.CHARLIE: "Win",
    Outcome.WIN: "Win",
    Outcome.PUSH: "Push",
    Outcome.LOSE: "Lose",
    Outcome.BUST: "Lose",
    Outcome.SURRENDER: "Lose",
    Outcome.FORFEIT: "Lose",
}


def message(state: Round, kind: Kind) -> str:
    if state.finished:
        return _result(state, kind)
    return _offer(state, kind) if state.stage is Stage.INSURANCE else _prompt(state)


def reason(state: Round, hand: Hand, kind: Kind) -> str:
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
            return words.move_name(Move.EVEN_MONEY, kind)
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


def _offer(state: Round, kind: Kind) -> str:
    if Move.EVEN_MONEY in state.legal:
        sure = "a sure win of" if kind is Kind.POINTS else "even money,"
        full = state.bet * pays(state.rules, Outcome.BLACKJACK)
        return (
            f"Blackjack! Take {sure} {written(state.bet)}, or decline and win "
            f"{written(full)} unless the dealer has one too."
        )
    cost = state.cost(Move.INSURE)
    return (
        f"The dealer shows an ace. Insure for {written(cost)}? "
        f"It wins {written(cost * INSURANCE_PAYS)} if the dealer has blackjack."
    )


def _prompt(state: Round) -> str:
    hand = state.hand
    facing = f"{words.total_name(hand.cards, from_split=True)} against {words.a_card(state.up)}."
    said = [facing]
    if len(state.hands) > 1:
        said = [f"Hand {state.active + 1} of {len(state.hands)}: {facing.lower()}"]
    elif len(hand.cards) == 2 and state.peeked:
        said = ["The dealer peeks: no blackjack."]
        if state.insurance:
            said.append(f"You lose the {written(state.insurance)} insurance.")
    if short := " or ".join(state.unaffordable):
        said.append(f"A {short} takes {written(state.bet)} more; you have {written(state.spare)}.")
    elif not state.moves and insurance_moves(state.rules, hand, state.up):
        said.append("You have too little left to insure.")
    else:
        said.append("Your move.")
    return " ".join(said)


def _result(state: Round, kind: Kind) -> str:
    said = [_cause(state, kind)]
    if state.insurance and not state.forfeited:
        side = state.insurance_result
        said.append(f"Insurance {'wins' if side > 0 else 'loses'} {written(size(side))}.")
    said.append(_net(state.net, in_all=len(state.hands) > 1 or bool(state.insurance)))
    return " ".join(said)


def _cause(state: Round, kind: Kind) -> str:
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
            verb = "wins" if kind is Kind.POINTS else "pays"
            return f"Blackjack! It {verb} {words.payout(state.rules, kind)}."
        case Outcome.EVEN_MONEY:
            return f"You take {'the sure win' if kind is Kind.POINTS else 'even money'}."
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
    return f"You {'win' if net > 0 else 'lose'} {written(size(net))}{' in all' if in_all else ''}."
