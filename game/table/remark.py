"""What is said on the felt: a refusal, a verdict, or the answer to the count."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest

from game.coach.verdict import Verdict


class Remark(NamedTuple):
    """One that judges is `about` a "move" or the "count", with the `tone` "right" or "wrong"."""

    text: str
    headline: str = ""
    tone: str = ""
    about: str = ""

    @classmethod
    def of(cls, verdict: Verdict, about: str) -> "Remark":
        return cls(verdict.text, verdict.headline, verdict.tone, about)

    def __str__(self) -> str:
        return f"{self.headline}. {self.text}" if self.headline else self.text


def carry(request: HttpRequest, remark: Remark) -> None:
    """Keep a remark for the page after a redirect."""
    tags = f"{remark.tone} {remark.about} {remark.headline}" if remark.tone else ""
    messages.warning(request, remark.text, extra_tags=tags)


def carried(request: HttpRequest) -> Remark | None:
    waiting = list(messages.get_messages(request))
    if not waiting:
        return None
    text = " ".join(dict.fromkeys(map(str, waiting)))
    match (waiting[0].extra_tags or "").split(" ", 2):
        case ["right" | "wrong" as tone, about, headline]:
            return Remark(text, headline, tone, about)
    return Remark(text)
