from bs4 import BeautifulSoup
from django.template import Context, Template

from game.display.buttons import Button
from game.display.scene import Scene
from game.engine.moves import Move
from game.engine.rules import HOME

SCENE = Scene(("Large", "Middle", "Small"), "Your move")
HIT = Button(Move.HIT, "Hit", "H", refusal=None, best=False, wide=True)


def drawn(source, **context):
    return BeautifulSoup(Template(source).render(Context(context)), "html.parser")


def test_a_panel_is_labelled_by_its_title():
    page = drawn('{% panel title=title class="wide" %}<p>Inside</p>{% endpanel %}', title="<Why>")
    panel = page.select_one("section.panel.wide")
    assert page.find(id=panel["aria-labelledby"]).text == "<Why>"
    assert panel.p.text == "Inside"


def test_a_panel_with_no_title_is_no_landmark():
    assert drawn("{% panel %}Inside{% endpanel %}").select_one("div.panel").text == "Inside"


def test_hidden_fields_keep_text_as_text():
    for fields in ({"q": '"><b>'}, [("q", '"><b>')]):
        (field,) = drawn("{% hidden_fields fields %}", fields=fields).find_all()
        assert field.attrs == {"type": "hidden", "name": "q", "value": '"><b>'}


def test_a_board_sends_its_moves_to_its_address():
    source = '{% board scene buttons=buttons post="/here/" %}<a>More</a>{% endboard %}'
    form = drawn(source, scene=SCENE, buttons=[HIT]).select_one(".felt + form.controls")
    assert (form["method"], form["action"], form["hx-post"]) == ("post", "/here/", "/here/")
    assert (form.button["name"], form.button["value"]) == ("move", "hit")
    assert form.a.text == "More"


def test_a_board_can_stand_in_another_form():
    buttons = [HIT.sending("moves", "hit,hit", group="first")]
    page = drawn("{% board scene buttons=buttons %}{% endboard %}", scene=SCENE, buttons=buttons)
    button = page.select_one("div.controls #first-hit")
    assert (button["name"], button["value"], button.kbd) == ("moves", "hit,hit", None)


def test_the_rules_picker_marks_the_rules_in_use():
    page = drawn('{% rules_picker rules then="/guide/" %}', rules=HOME)
    assert [pill["value"] for pill in page.select(".pills [aria-current]")] == ["home"]
    assert page.select_one("#rule-decks [selected]")["value"] == "1"
