from django.urls import path

from game.table import views

urlpatterns = [
    path("play/", views.table, name="play"),
]
