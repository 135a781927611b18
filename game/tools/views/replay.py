"""/replay/: step through any round, on the table's felt."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.display import story
from game.display.addresses import hand_address, replay_address
from game.display.scene import scene
from game.display.vocabulary import Vocabulary, vocabulary_of
from game.engine.amounts import Amount, as_json
from game.engine.cards import Card, check_in_shoe
from game.engine.errors import BetError, CardError, GameError
from game.engine.game_types import GameType
from game.engine.moves import Move
from game.engine.notation import plain, read_amount, read_cards, read_moves, suited
from game.engine.round import Round, check_bet, replay, stacked, steps
from game.engine.rules import read_rules
from game.forms import Form, Typed, says_yes
from game.responses import wants_json
from game.tools.rules_form import salvaged

DEFAULTS = {"bet": "10", "balance": "1000"}

FIELDS = {**DEFAULTS, "cards": "", "moves": ""}
GAME_TYPES = {each.value: each for each in GameType}


@dataclass(frozen=True, slots=True)
class Replay:
    """`steps` are the round as dealt and after each move; `unused` the cards left over."""

    steps: tuple[Round, ...]
    unused: tuple[Card, ...]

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
            "hands": [
                {"cards": hand.cards, "bet": hand.bet, "outcome": hand.outcome}
                for hand in state.hands
            ],
        }


class Step(NamedTuple):
    name: str
    leaves: str
    address: str
    current: bool


def _amount(text: str, name: str) -> Amount:
    return read_amount(plain(text) or DEFAULTS[name], name)


class ReplayForm(Form):
    bet = Typed(_amount, "bet")
    balance = Typed(_amount, "balance")
    cards = Typed(read_cards)
    moves = Typed(read_moves)
    given_up = Typed(says_yes)


def read_replay(params: QueryDict) -> Replay:
    rules, form = read_rules(params), ReplayForm.read(params)
    bet, balance, typed, moves = form.bet, form.balance, form.cards, form.moves
    if balance < 0:
        raise BetError("The balance cannot be less than nothing.")
    check_bet(bet, balance)
    if not typed:
        raise CardError("No cards were given. A round takes at least four.")
    # Surplus cards are ignored, so only those that are dealt must fit in the shoe.
    dealt = len(replay(rules, int(bet), balance, typed, moves).cards)
    cards = suited(typed[:dealt], rules.decks)
    check_in_shoe(cards, rules.decks)
    played = tuple(steps(rules, int(bet), balance, cards, moves))
    if form.given_up and not played[-1].finished:
        played += (played[-1].forfeit(),)
    return Replay(played, typed[dealt:])


@require_safe
def step_through(request: HttpRequest) -> HttpResponse:
    params = request.GET
    if wants_json(request):
        return JsonResponse(read_replay(params).as_json())
    typed = {name: params.get(name, default) for name, default in FIELDS.items()}
    context: dict[str, Any] = {"typed": typed, "rules": salvaged(params)}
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
    names = ["Deal", *(words.move_name(move) for move in moves)]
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


def _leaves(state: Round, words: Vocabulary) -> str:
    return story.message(state, words).removesuffix(" Your move.")


def _address(found: Replay, game_type: GameType, moves: tuple[Move, ...], step: int) -> str:
    cards = ",".join(found.last.cards + found.unused)
    return replay_address(found.last, game_type, cards=cards, moves=",".join(moves), step=str(step))


def _analysis(state: Round) -> str:
    """Where the hand to play is valued, if /hand/ can describe it."""
    if state.finished or state.decision.is_insurance or state.hand.from_split:
        return ""
    return hand_address(state.rules, ",".join(state.hand.cards), state.up)
