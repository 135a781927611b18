"""The slip of paper on the felt: a refusal, a verdict, or the answer to the count."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest


class Slip(NamedTuple):
    """`tone` is "right" or "wrong" for a slip that judges, and then it has a headline."""

    text: str
    headline: str = ""
    tone: str = ""

    def __str__(self) -> str:
        return f"{self.headline} {self.text}".strip()


def judging(right: bool, headline: str, text: str) -> Slip:
    return Slip(text, f"{headline.rstrip('.')}.", "right" if right else "wrong")


def carry(request: HttpRequest, slip: Slip) -> None:
    """Keep a slip for the page after a redirect."""
    tags = f"{slip.tone} {slip.headline}" if slip.tone else ""
    messages.warning(request, slip.text, extra_tags=tags)


def carried(request: HttpRequest) -> Slip | None:
    waiting = list(messages.get_messages(request))
    if not waiting:
        return None
    tone, _, headline = (waiting[0].extra_tags or "").partition(" ")
    text = " ".join(map(str, waiting))
    return Slip(text, headline, tone) if tone in ("right", "wrong") else Slip(text)
