"""What the table says: whose move it is, and why each hand won or lost."""

from django.utils.text import get_text_list

from game.display.vocabulary import Vocabulary
from game.display.words import a_card, box_names, total_name
from game.engine.amounts import size, written
from game.engine.hand import Hand, Outcome, is_blackjack, total
from game.engine.moves import PLAYS, Move, insurance_moves
from game.engine.round import Round, Stage
from game.engine.settlement import INSURANCE_PAYS, SideResult, at_once, pays
from game.engine.side_bets import Side
from game.engine.variant import Bonus

_SHOWDOWNS = (Outcome.WIN, Outcome.LOSE, Outcome.PUSH)


def message(state: Round, words: Vocabulary, *, totals: bool = True) -> str:
    if state.finished:
        return _result(state, words) if state.own_hands else _dealers_end(state)
    if not state.owns(state.hand.box):
        return f"{box_names(state.boxes)[state.hand.box]} is to play."
    if state.stage is Stage.INSURANCE:
        which = _which(state)
        return f"{which}. {_offer(state, words)}" if which else _offer(state, words)
    return _prompt(state, totals)


def in_brief(state: Round, words: Vocabulary) -> str:
    """What must still be said where a remark leaves the message one line."""
    if state.finished and state.own_hands:
        return _total(state)
    if state.finished or not state.owns(state.hand.box):
        return message(state, words)
    which, legal = _which(state), state.legal
    if Move.EVEN_MONEY in legal:
        asked = f"{words.move_name(Move.EVEN_MONEY)}?"
    elif Move.INSURE in legal:
        asked = f"Insure for {written(state.cost(Move.INSURE))}?"
    elif state.insurance and _just_peeked(state):
        return "The insurance is lost."
    elif Move.RESCUE in legal:
        asked = "Stand, or rescue?"
    else:
        asked = "Your move."
    return f"{which}. {asked}" if which else asked


def terms(state: Round, words: Vocabulary) -> str:
    """What the player staked before the deal: Bet 25 and 10, with 5 on 21+3."""
    bets = words.round_stake.format(bet=get_text_list(list(map(written, state.own_bets)), "and"))
    staked = {side: sum(box.on(side) for box in state.boxes) for side in Side}
    sides = [f"{written(stake)} on {side.full_name}" for side, stake in staked.items() if stake]
    return f"{bets}, with {get_text_list(sides, 'and')}" if sides else bets


def reason(state: Round, hand: Hand, words: Vocabulary) -> str:
    """Why a hand ended as it did, in few enough words to stand under one of four."""
    ours, theirs = hand.total.points, total(state.dealer_shown)
    match hand.outcome:
        case Outcome.BONUS:
            return _bonus(state, hand).name
        case Outcome.WIN if ended_at_once(state, hand):
            return "21 always wins"
        case Outcome.PUSH if points := pushing_total(state):
            return f"Dealer has {points}"
        case Outcome.RESCUE:
            return "Rescued"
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


def ended_at_once(state: Round, hand: Hand) -> bool:
    """Whether its last card settled it, without the dealer."""
    return not hand.is_blackjack and at_once(state.rules, hand) is not None


def pushing_total(state: Round) -> int | None:
    """The dealer's, if it is a bust that only pushes."""
    points = total(state.dealer_shown).points
    return points if points in state.rules.variant.pushing_totals else None


def bonuses(state: Round) -> list[Bonus]:
    return [_bonus(state, hand) for hand in state.own_hands if hand.outcome is Outcome.BONUS]


def _bonus(state: Round, hand: Hand) -> Bonus:
    bonus = state.rules.variant.bonus(hand)
    assert bonus is not None
    return bonus


def _met_the_dealer(state: Round, hand: Hand) -> bool:
    return hand.outcome in _SHOWDOWNS and not ended_at_once(state, hand)


def _offer(state: Round, words: Vocabulary) -> str:
    if Move.EVEN_MONEY in state.legal:
        full = state.bet * pays(state.rules, Outcome.BLACKJACK)
        return words.even_money_offer.format(bet=written(state.bet), full=written(full))
    cost = state.cost(Move.INSURE)
    return (
        f"The dealer shows an ace. Insure for {written(cost)}? "
        f"It wins {written(cost * INSURANCE_PAYS)} if the dealer has blackjack."
    )


def _which(state: Round) -> str:
    own = state.own_hands
    return f"Hand {own.index(state.hand) + 1} of {len(own)}" if len(own) > 1 else ""


def _just_peeked(state: Round) -> bool:
    return state.peeked and not any(move in PLAYS for move in state.own_moves)


def _prompt(state: Round, totals: bool) -> str:
    hand, which, said = state.hand, _which(state), []
    facing = f"{total_name(hand.cards, from_split=True)} against {a_card(state.up)}."
    if _just_peeked(state):
        said.append("The dealer peeks: no blackjack.")
        if state.insurance:
            said.append(f"You lose the {written(state.insurance)} insurance.")
    if which:
        said.append(f"{which}: {facing.lower()}" if totals else f"{which}.")
    elif totals and not said:
        said.append(facing)
    if hand.doubled:
        said.append(f"Stand, or rescue the double and lose {written(state.bet)}.")
    elif short := get_text_list(list(state.unaffordable)):
        said.append(f"A {short} takes {written(state.bet)} more; you have {written(state.spare)}.")
    elif hand.box not in state.movers and insurance_moves(state.rules, hand, state.up):
        said.append("You have too little left to insure.")
    else:
        said.append("Your move." if hand.bet else "It is a free hand. Your move.")
    return " ".join(said)


def _result(state: Round, words: Vocabulary) -> str:
    said = [_cause(state, words)]
    if state.insurance and not state.forfeited:
        side = state.insurance_result
        sentence = "Insurance wins {}." if side > 0 else "Insurance loses {}."
        said.append(sentence.format(written(size(side))))
    if (side_bets := state.side_bets) and not state.forfeited:
        said.append(_on_the_side(side_bets))
    return " ".join([*said, _total(state)])


def _on_the_side(bets: list[SideResult]) -> str:
    net = sum(bet.net for bet in bets)
    amount = written(abs(net))
    if len(bets) == 1:
        name, win = bets[0].side.full_name, bets[0].win
        return f"{name} wins {amount}: {win.lower()}." if win else f"{name} loses {amount}."
    if not net:
        return "The side bets break even."
    if net < 0:
        return f"The side bets lose {amount}."
    prizes = dict.fromkeys(bet.win.lower() for bet in bets if bet.win)
    return f"The side bets win {amount}: {', '.join(prizes)}."


def _cause(state: Round, words: Vocabulary) -> str:
    (hand, *others), dealer = state.own_hands, total(state.dealer)
    if state.forfeited:
        return "The round was given up."
    outcomes = {each.outcome for each in state.own_hands}
    if others and outcomes == {Outcome.BUST}:
        return "Every hand of yours busts."
    if others and outcomes == {Outcome.BLACKJACK}:
        return "Blackjack on every hand of yours!"
    if made := [f"{words.bonus(bonus)}!" for bonus in dict.fromkeys(bonuses(state))]:
        return " ".join([*made, _dealers_end(state)] if others else made)
    if others or (_met_the_dealer(state, hand) and (dealer.bust or is_blackjack(state.dealer))):
        return _dealers_end(state)
    ours = hand.total.points
    match hand.outcome:
        case Outcome.BLACKJACK:
            dealt = words.blackjack_dealt.format(payout=words.payout(state.rules))
            return f"{dealt} It beats the dealer’s too." if is_blackjack(state.dealer) else dealt
        case Outcome.WIN if ended_at_once(state, hand):
            return "You have 21, which wins at once."
        case Outcome.RESCUE:
            return "You rescue the double and keep half."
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


def _dealers_end(state: Round) -> str:
    dealer = total(state.dealer)
    if not any(_met_the_dealer(state, hand) for hand in state.hands):
        return "The dealer need not draw."
    if is_blackjack(state.dealer):
        return _dealer_blackjack(state)
    if pushing_total(state):
        return f"Dealer has {dealer.points}, which pushes every hand still standing."
    if dealer.bust:
        return f"Dealer busts with {dealer.points}."
    return f"Dealer stands on {dealer.points}."


def _dealer_blackjack(state: Round) -> str:
    if [hand.outcome for hand in state.own_hands] == [Outcome.PUSH]:
        return "You both have blackjack: a push."
    return "The dealer peeks and has blackjack." if state.peeked else "The dealer has blackjack."


def _total(state: Round) -> str:
    if not (net := state.net):
        return "You break even."
    amount = written(size(net))
    if len(state.own_hands) > 1 or state.insurance or state.side_bets:
        return f"You win {amount} in all." if net > 0 else f"You lose {amount} in all."
    return f"You win {amount}." if net > 0 else f"You lose {amount}."
