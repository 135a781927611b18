"""Forms whose fields wrap the engine's readers, and refuse in those readers' own words."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from types import SimpleNamespace
from typing import Any, TypeVar

from django import forms
from django.http import QueryDict

from game.engine.errors import BetError, GameError, quoted
from game.engine.notation import plain, read_decimal

_Choice = TypeVar("_Choice")


class FieldError(GameError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class Typed(forms.Field):
    """`reader` gets the text as typed, then the `arguments`. A blank is any `default` given."""

    def __init__(self, reader: Callable[..., object], *arguments: object, default: Any = ...):
        super().__init__(required=default is ..., initial=default)
        self.reader, self.arguments = reader, arguments

    def clean(self, value: str | None) -> Any:
        if not (self.required or plain(value or "")):
            return self.initial
        try:
            return self.reader(value or "", *self.arguments)
        except GameError as error:
            raise forms.ValidationError(str(error)) from None


class Form(forms.Form):
    @classmethod
    def read(cls, params: Mapping[str, Any]) -> SimpleNamespace:
        """The fields' values. Raises `FieldError` for the first that cannot be read."""
        form = cls(params)
        for field, errors in form.errors.items():
            raise FieldError(field, str(errors[0]))
        return SimpleNamespace(**form.cleaned_data)


def read_number(text: str, what: str) -> int:
    if not (typed := plain(text)):
        raise GameError(f"The {what} is missing.")
    with suppress(BetError):
        if (number := read_decimal(typed, what)).denominator == 1 and abs(number) < 10**9:
            return int(number)
    raise GameError(f"The {what} must be a whole number of up to 9 digits, not {quoted(typed)}.")


def read_choice(text: str, what: str, choices: Iterable[_Choice]) -> _Choice:
    """The first is the usual one."""
    offered = {str(choice): choice for choice in choices}
    typed = plain(text).lower() or next(iter(offered))
    if typed not in offered:
        raise GameError(
            f"There is no {what} called {quoted(typed)}. Choose from {', '.join(offered)}."
        )
    return offered[typed]


def says_yes(text: str) -> bool:
    return plain(text).lower() not in ("", "0", "no", "false", "off")


def digest(form: QueryDict) -> str:
    """Each load of a page has a token of its own, so another tab's form differs."""
    return sha256(repr(sorted(form.lists())).encode()).hexdigest()[:12]
