"""The slip of paper on the felt: a refusal, a verdict, or the answer to the count."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest


class Slip(NamedTuple):
    """One that judges is `about` a "move" or the "count", with the `tone` "right" or "wrong"."""

    text: str
    headline: str = ""
    tone: str = ""
    about: str = ""

    def __str__(self) -> str:
        return f"{self.headline} {self.text}".strip()


def judging(right: bool, headline: str, text: str, about: str) -> Slip:
    return Slip(text, f"{headline.rstrip('.')}.", "right" if right else "wrong", about)


def carry(request: HttpRequest, slip: Slip) -> None:
    """Keep a slip for the page after a redirect."""
    tags = f"{slip.tone} {slip.about} {slip.headline}" if slip.tone else ""
    messages.warning(request, slip.text, extra_tags=tags)


def carried(request: HttpRequest) -> Slip | None:
    waiting = list(messages.get_messages(request))
    if not waiting:
        return None
    text = " ".join(dict.fromkeys(map(str, waiting)))
    match (waiting[0].extra_tags or "").split(" ", 2):
        case ["right" | "wrong" as tone, about, headline]:
            return Slip(text, headline, tone, about)
    return Slip(text)
