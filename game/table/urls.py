from django.urls import path

from game.table.views import (
    choose_rules,
    company,
    count,
    hints,
    home,
    new_game,
    play,
    preferences,
    rules,
    shoe,
    sign,
)

app_name = "table"
urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", choose_rules.choose_rules, name="choose_rules"),
    path("rules/sign/", sign.sign, name="sign"),
    path("play/", play.table, name="play"),
    path("play/hint/", hints.show_hint, name="hint"),
    path("play/why/", hints.show_why, name="why"),
    path("play/help/", hints.show_help, name="help"),
    path("play/preferences/", preferences.save, name="preferences"),
    path("play/count/", count.answer, name="count"),
    path("play/new/", new_game.new_game, name="new_game"),
    path("play/rules/", rules.pick_rules, name="rules"),
    path("play/company/", company.company, name="company"),
    path("play/shoe/", shoe.shoe, name="shoe"),
]
