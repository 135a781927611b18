"""Fill a new site with one of everything, through its pages alone and with its own shuffles."""

from tests.accounts.people import sign_in, sign_up
from tests.support.visitor import RemoteVisitor

NAME, PASSWORD = "Zoë", "a password that every release must take"
PHRASE = "=seven <seas> ♠ 🂡"
CUSTOM = {"decks": 2, "soft17": "hit", "blackjack": "7:5", "surrender": "yes", "charlie": 6}


def tell(url):
    """The cookies with which two guests and the account's owner can come back."""
    guest = RemoteVisitor(url)
    _finish_a_points_game(guest)
    _give_up_a_round(guest)
    _practise(guest)
    _go_broke_and_reload(guest)
    _stop_in_a_split(guest)
    _begin_a_lesson(guest)
    _count_a_deck(guest)
    _play_a_round(guest.open("/daily/"))
    invitation = _make_a_challenge(guest)
    guest.open("/strategy/").press("[name=choose][value=vegas]")

    member = sign_up(RemoteVisitor(url), NAME, PASSWORD)
    _finish_a_points_game(member)
    _practise(member)
    _play_a_round(member.open(invitation).press("#join", name=NAME))
    _stop_in_a_round(member)
    phone = RemoteVisitor(url)
    _stop_in_a_round(phone)
    sign_in(phone, NAME, PASSWORD)

    traveller = RemoteVisitor(url)
    _play_in_company(traveller)
    _stop_at_a_friends_table(traveller)
    _begin_a_rehearsal(traveller)
    _stop_in_each_relative(traveller)
    people = {"guest": guest, "member": phone, "traveller": traveller}
    return {who: visitor.session_key for who, visitor in people.items()}


def play_out(visitor, *liked):
    """End the round with the first of these moves that is on offer, each time."""
    while moves := [move for move in (*liked, "decline", "stand") if move in visitor.moves]:
        visitor.move(moves[0])
    return visitor


def _finish_a_points_game(visitor):
    visitor.open("/play/?game=points")
    while "20 rounds played" not in visitor.text(".closing"):
        if visitor.page.select("#again"):
            visitor.press("#again")
        play_out(visitor.move("deal"), "insure")
    visitor.open("/review/").open().press("#again")


def _give_up_a_round(visitor):
    _stop_in_a_round(visitor)
    visitor.open("/play/new/").press("#start")


def _practise(visitor):
    for _ in range(6):
        visitor.open("/practice/?drill=hard").move("hit")


def _begin_a_lesson(visitor):
    visitor.open("/course/awkward/hands/").move("hit")


def _count_a_deck(visitor):
    visitor.open("/practice/count/deck/").press("#check", count="0")


def _make_a_challenge(visitor):
    visitor.open("/challenge/new/").press("#make", name="Ana")
    invitation = visitor.response.url
    _play_a_round(visitor).move("deal")
    return invitation


def _play_a_round(visitor):
    return play_out(visitor.move("deal"))


def _go_broke_and_reload(visitor):
    visitor.open("/play/rules/?game=chips").press("#play-custom", **CUSTOM)
    visitor.open("/play/shoe/").press("#add-this", phrase=PHRASE).open()
    visitor.press("#hints", hints="on", verdicts="on", counting="show")
    while not visitor.balance.endswith(".5"):
        play_out(visitor.move("deal", bet=5), "surrender")
    visitor.press("#hints", hints="off")
    while not visitor.page.select("#reload"):
        held = int(visitor.balance.replace(",", "").removesuffix(".5"))
        play_out(visitor.move("deal", bet=held - held % 5), "hit")
    visitor.press("#reload").open("/review/")


def _stop_in_a_split(visitor):
    visitor.open()
    while len(visitor.page.select(".hands .hand")) < 2 or "deal" in visitor.moves:
        play_out(visitor).move("deal", bet=5)
        if "split" in visitor.moves:
            visitor.move("split")
    visitor.open("/play/shoe/").press("#add-next", next_phrase=PHRASE)


def _play_in_company(visitor):
    visitor.open("/play/company/").press("#sit", hands="2", computers="2", pairs="on")
    for spot in "box-1", "box-2", "pairs-1":
        visitor.press("[name=chip][value='5']", spot=spot)
    _play_a_round(visitor)
    visitor.open("/play/company/").press("#sit", hands="1")


def _stop_at_a_friends_table(visitor):
    visitor.open("/table/new/?rules=free-bet").press("#make", name="Cy", computers="2")
    _play_a_round(visitor)
    while "stand" not in visitor.moves:
        play_out(visitor).move("deal")


def _begin_a_rehearsal(visitor):
    visitor.open("/course/trip/").press("#next")
    visitor.open("/course/rehearsal/").press("#begin").press("#table-15")


def _stop_in_each_relative(visitor):
    """The points game waits on a free hand, and the chips game on a rescue."""
    visitor.open("/play/rules/?game=points").press("#play-free-bet")
    while "free hand" not in visitor.text(".message"):
        if visitor.page.select("#again"):
            visitor.press("#again")
        visitor.move(next(m for m in ("split", "decline", "stand", "deal") if m in visitor.moves))
    visitor.open("/play/rules/?game=chips").press("#play-spanish")
    _play_a_round(visitor.press("[name=chip][value='5']"))
    while "rescue" not in visitor.moves:
        visitor.move(next(m for m in ("double", "decline", "deal") if m in visitor.moves))


def _stop_in_a_round(visitor):
    visitor.open("/play/?game=points")
    while "stand" not in visitor.moves:
        play_out(visitor).move("deal")
