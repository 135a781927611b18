from django.urls import path

from game.table import aids, changing, count_question, home, preferences, shoe, views

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", views.table, name="play"),
    path("play/hint/", aids.show_hint),
    path("play/why/", aids.show_why),
    path("play/help/", aids.show_help),
    path("play/preferences/", preferences.save),
    path("play/count/", count_question.answer),
    path("play/new/", changing.new_game),
    path("play/rules/", changing.pick_rules),
    path("play/shoe/", shoe.shoe),
]
