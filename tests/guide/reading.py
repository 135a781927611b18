from bs4 import BeautifulSoup
from django.test import Client

from guide.chapters import CHAPTERS

PAGES = ["/guide/", *(f"/guide/{chapter.slug}/" for chapter in CHAPTERS), "/guide/score-sheet/"]
EVERY_PAGE = [*PAGES, "/guide/learn/", "/guide/search/"]

# Between them, these take every branch that the ready-made sets do not.
UNUSUAL = [
    "rules=standard&decks=2&blackjack=1:1&peek=no&double=none&hands=1&charlie=7",
    "rules=standard&decks=1&shuffle=half&blackjack=2:1&double=9-11&double_after_split=no"
    "&resplit_aces=yes&hit_split_aces=yes",
]

BARE = "peek=no&double=none&hands=1&blackjack=1:1&surrender=no&insurance=no"
EXTREME = [
    BARE,
    "rules=tough",
    "rules=home",
    "even_money=no&shuffle=sixth",
    "blackjack=6:5&even_money=no",
    "peek=no",
    "peek=no&charlie=5&decks=2&surrender=no",
    "decks=1&blackjack=2:1&charlie=5&peek=no&resplit_aces=yes&hit_split_aces=yes",
    "decks=8&soft17=hit&blackjack=1:1&double=9-11&double_after_split=no&pairs=rank&hands=2&peek=no",
    "rules=double-deck&blackjack=7:5&hands=1",
]


def soup(response):
    return BeautifulSoup(response.text, "lxml")


def read(path, status=200):
    response = Client().get(path)
    assert response.status_code == status, path
    return soup(response)


def words(element):
    return " ".join(element.get_text().split())


def prose(slug, rules="rules=standard"):
    return words(read(f"/guide/{slug}/?{rules}").article)


def rows(table):
    return [[words(cell) for cell in row.select("th, td")] for row in table.select("tbody tr")]


def number(written):
    return float(written.replace("−", "-").replace(",", "").rstrip("%"))
