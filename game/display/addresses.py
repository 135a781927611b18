"""The site's own address, and those that describe a hand or a round."""

from urllib.parse import quote, urlencode

from django.conf import settings
from django.http import HttpRequest

from game.engine.amounts import written
from game.engine.boxes import Boxes
from game.engine.cards import DECK
from game.engine.game_types import GameType
from game.engine.round import Round
from game.engine.rules import Rules
from game.engine.side_bets import Side
from game.responses import address


def hand_address(
    rules: Rules, hand: str, up: str, seen: str = "", *, picking: bool = False, **marks: bool
) -> str:
    """Cards are parted by commas. While `picking`, too few of them are no mistake.

    The `marks` say that the hand is `doubled`, or `free`.
    """
    fields = {"hand": hand, "up": up, "seen": seen} | {key: "yes" * on for key, on in marks.items()}
    given = {key: text for key, text in fields.items() if text}
    return _address("tools:hand", rules, given | {"add": ""} if picking else given)


def replay_address(state: Round, game_type: GameType = GameType.CHIPS, **changes: str) -> str:
    """`changes` are other `cards` or `moves` than the round's own, or the `step` to open at."""
    fields = _bets(state.boxes) | {
        "balance": written(state.balance, grouped=False),
        "cards": ",".join(state.cards),
        "moves": ",".join(state.moves),
        "game": game_type.value,
    }
    ending = {"given_up": "yes"} if state.forfeited else {}
    return _address("tools:replay", state.rules, fields | ending | changes)


def fair_address(rules: Rules, secret: str, phrase: str = "") -> str:
    game = {} if rules.deck == DECK else {"rules": rules.variant.key}
    params = {**game, "decks": rules.decks, "secret": secret, "phrase": phrase}
    return address("records:fair", query=urlencode(params, quote_via=quote))


def _bets(boxes: Boxes) -> dict[str, str]:
    fields: dict[str, list[int]] = {"bets" if boxes[1:] else "bet": [box.bet for box in boxes]}
    fields |= {f"{side}_bet": [box.on(side) for box in boxes] for side in Side}
    given = {name: amounts for name, amounts in fields.items() if any(amounts)}
    if computers := [n for n, box in enumerate(boxes) if box.computer]:
        given["computers"] = computers
    return {name: ",".join(map(str, numbers)) for name, numbers in given.items()}


def origin(request: HttpRequest) -> str:
    public: str = settings.SITE_URL
    return public or f"{request.scheme}://{request.get_host()}"


def _address(route: str, rules: Rules, fields: dict[str, str]) -> str:
    return address(route, query=f"{rules.address}&{urlencode(fields, safe=',')}".rstrip("&"))
