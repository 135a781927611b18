"""A room's code: 60 random bits, in letters that are not easily taken for one another."""

import re
import secrets

from game.engine.notation import plain

ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
LENGTH = 12

_MISTAKEN = str.maketrans("oil", "011")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    """As copied off a screen, or in a whole link. Blank if it cannot be a code."""
    text = re.split("[/?#]", re.split("challenge/|table/", plain(typed[:500]).lower())[-1])[0]
    code = re.sub(r"^code\b|\W", "", text).translate(_MISTAKEN)
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else ""


def grouped(code: str) -> str:
    return " ".join(code[start : start + 4] for start in range(0, LENGTH, 4)).upper()
