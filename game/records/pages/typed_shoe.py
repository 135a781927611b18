"""A shoe, read from the address of /fair/ as people paste it."""

from django.http import QueryDict

from game.engine.errors import GameError, ShoeError, quoted
from game.engine.notation import plain
from game.engine.rules import STANDARD, read_rules
from game.engine.shoe import Shoe, check_phrase, check_secret


def read_shoe(decks: int, params: QueryDict) -> Shoe:
    secret = _read_secret(params.get("secret", ""))
    # The phrase is hashed just as it was typed: a space more is another shoe.
    phrase = params.get("phrase", "")
    check_phrase(phrase)
    return Shoe.shuffle(decks, secret, phrase)


def _read_secret(typed: str) -> str:
    secret = hex_digits(typed)
    try:
        check_secret(secret)
    except ShoeError as error:
        if not secret:
            raise ShoeError(f"The secret is missing. {error}") from None
        stray = secret.lstrip("0123456789abcdef")[:1]
        fault = f"holds {quoted(stray)}" if stray else f"has {len(secret):,}"
        raise ShoeError(f"{error} This one {fault}.") from None
    return secret


def hex_digits(typed: str) -> str:
    """Hex digits as they come from a paste: in groups, in capitals or in quotes."""
    return "".join(plain(typed).lower().split()).strip("\"'“”‘’`.,")


def chosen_decks(params: QueryDict) -> int:
    try:
        return read_rules({name: params.get(name, "") for name in ("rules", "decks")}).decks
    except GameError:
        return STANDARD.decks
