"""/replay/: step through any round, on the table's felt."""

from dataclasses import dataclass
from itertools import zip_longest
from types import SimpleNamespace
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.display import story
from game.display.addresses import hand_address, replay_address
from game.display.json_round import hands_as_json, side_bets_as_json
from game.display.scene import scene
from game.display.vocabulary import Vocabulary, vocabulary_of
from game.display.words import box_names
from game.engine.amounts import Amount, as_json
from game.engine.boxes import Box, Boxes, check_bets, whole_bet
from game.engine.cards import Card
from game.engine.errors import BetError, CardError, GameError
from game.engine.game_types import GameType
from game.engine.hand import Outcome
from game.engine.moves import Move
from game.engine.notation import plain, read_amount, read_amounts, read_cards, read_moves, suited
from game.engine.replay import replay, stacked, steps
from game.engine.round import Round
from game.engine.rules import read_rules
from game.engine.shoe import check_in_shoe
from game.engine.side_bets import Side
from game.forms import Form, Typed, says_yes
from game.responses import wants_json
from game.tools.rules_form import salvaged

DEFAULTS = {"bet": "10", "balance": "1000"}

BOX_FIELDS = ("bets", "pairs_bet", "poker_bet", "computers")
FIELDS = {**DEFAULTS, "cards": "", "moves": ""} | dict.fromkeys(BOX_FIELDS, "")
GAME_TYPES = {each.value: each for each in GameType}


@dataclass(frozen=True, slots=True)
class Replay:
    """`steps` are the round as dealt and after each move; `unused` the cards left over."""

    steps: tuple[Round, ...]
    unused: tuple[Card, ...]
    by_box: bool

    @property
    def last(self) -> Round:
        return self.steps[-1]

    def has_cards_for(self, move: Move) -> bool:
        try:
            self.last.play(move, stacked(self.last.cards + self.unused))
        except CardError:
            return False
        return True

    def as_json(self) -> dict[str, Any]:
        state = self.last
        return {
            "finished": state.finished,
            "legal": sorted(state.legal),
            "dealer": state.dealer_shown,
            "net": as_json(state.net),
            "insurance": as_json(state.insurance),
            "hands": hands_as_json(state.rules, state.hands, boxed=self.by_box),
        } | ({"side_bets": side_bets} if (side_bets := side_bets_as_json(state)) else {})


class Step(NamedTuple):
    name: str
    leaves: str
    address: str
    current: bool


def _amount(text: str, name: str) -> Amount:
    return read_amount(plain(text) or DEFAULTS[name], name)


class ReplayForm(Form):
    bet = Typed(_amount, "bet")
    bets = Typed(read_amounts, "bet", default=())
    pairs_bet = Typed(read_amounts, "Perfect Pairs bet", default=())
    poker_bet = Typed(read_amounts, "21+3 bet", default=())
    computers = Typed(read_amounts, "computer’s box", default=())
    balance = Typed(_amount, "balance")
    cards = Typed(read_cards)
    moves = Typed(read_moves)
    given_up = Typed(says_yes)


def read_replay(params: QueryDict) -> Replay:
    rules, form = read_rules(params), ReplayForm.read(params)
    boxes, balance, typed, moves = _boxes(form), form.balance, form.cards, form.moves
    if balance < 0:
        raise BetError("The balance cannot be less than nothing.")
    check_bets(boxes, balance)
    if not typed:
        raise CardError("No cards were given. A round takes at least four.")
    # Surplus cards are ignored, so only those that are dealt must fit in the shoe.
    bare = replay(rules, boxes, balance, typed, moves)
    dealt = len(bare.cards)
    # A bonus goes by the suits, so none may come of suits that nobody typed.
    mixed = [hand.places for hand in bare.hands if hand.outcome is Outcome.BONUS]
    cards = suited(typed[:dealt], rules, mixed=mixed)
    check_in_shoe(cards, rules)
    played = tuple(steps(rules, boxes, balance, cards, moves))
    if form.given_up and not played[-1].finished:
        played += (played[-1].forfeit(),)
    return Replay(played, typed[dealt:], by_box=bool(form.bets))


def _boxes(form: SimpleNamespace) -> Boxes:
    """A side bet past the last bet gets an empty box, for the engine to refuse."""
    bets = form.bets or (form.bet,)
    for side, stakes in zip(Side, (form.pairs_bet, form.poker_bet), strict=True):
        if any(stakes) and len(stakes) < len(bets):
            raise BetError(
                f"Give a {side.full_name} bet for each of the {len(bets)} boxes, with 0 for none."
            )
    if not set(form.computers) <= set(range(len(bets))):
        raise BetError(f"A computer’s box is a number from 0 to {len(bets) - 1}.")
    staked = zip_longest(bets, form.pairs_bet, form.poker_bet, fillvalue=0)
    return tuple(
        Box(whole_bet(bet), whole_bet(pairs), whole_bet(poker), n in form.computers)
        for n, (bet, pairs, poker) in enumerate(staked)
        if n < len(bets) or pairs or poker
    )


@require_safe
def step_through(request: HttpRequest) -> HttpResponse:
    params = request.GET
    if wants_json(request):
        return JsonResponse(read_replay(params).as_json())
    typed = {name: params.get(name, default) for name, default in FIELDS.items()}
    context: dict[str, Any] = {"typed": typed, "rules": salvaged(params)}
    context["several"] = any(typed[name] for name in BOX_FIELDS)
    try:
        read_rules(params)
        if any(plain(params.get(name, "")) not in ("", usual) for name, usual in FIELDS.items()):
            context |= _shown(read_replay(params), params)
    except GameError as error:
        return render(request, "tools/replay.html", context | {"error": str(error)}, status=400)
    return render(request, "tools/replay.html", context)


def _shown(found: Replay, params: QueryDict) -> dict[str, Any]:
    game_type = GAME_TYPES.get(params.get("game", ""), GameType.CHIPS)
    words = vocabulary_of(game_type)
    places = {str(place): place for place in range(len(found.steps))}
    at = places.get(params.get("step", ""), 0)
    state, moves = found.steps[at], found.last.moves
    names = ["Deal", *_move_names(found.last, words)]
    names += ["Given up"] * found.last.forfeited
    steps = [
        Step(name, _leaves(step, words), _address(found, game_type, moves, place), place == at)
        for place, (name, step) in enumerate(zip(names, found.steps, strict=True))
    ]
    onward = state.legal if state is found.last else ()
    return {
        "scene": scene(state, words, since=found.steps[max(at - 1, 0)], dealt=at == 0),
        "steps": steps,
        "previous": steps[at - 1] if at else None,
        "next": steps[at + 1] if at + 1 < len(steps) else None,
        "onward": [
            (words.move_name(move), _address(found, game_type, (*moves, move), at + 1))
            for move in onward
            if found.has_cards_for(move)
        ],
        "short": [words.move_name(move) for move in onward if not found.has_cards_for(move)],
        "analysis": _analysis(state),
    }


def _move_names(state: Round, words: Vocabulary) -> list[str]:
    names = box_names(state.boxes)
    return [
        words.move_name(move) if state.owns(box) else f"{words.move_name(move)} ({names[box]})"
        for move, box in zip(state.moves, state.movers, strict=True)
    ]


def _leaves(state: Round, words: Vocabulary) -> str:
    return story.message(state, words).removesuffix(" Your move.")


def _address(found: Replay, game_type: GameType, moves: tuple[Move, ...], step: int) -> str:
    cards = ",".join(found.last.cards + found.unused)
    return replay_address(found.last, game_type, cards=cards, moves=",".join(moves), step=str(step))


def _analysis(state: Round) -> str:
    """Where the hand to play is valued, if /hand/ can describe it."""
    if state.finished or state.decision.is_insurance or state.hand.from_split:
        return ""
    return hand_address(
        state.rules, ",".join(state.hand.cards), state.up, doubled=state.hand.doubled
    )
