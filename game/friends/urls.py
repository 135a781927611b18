from django.urls import path

from game.friends import views

app_name = "friends"
urlpatterns = [
    path("challenge/", views.index),
    path("table/", views.index),
    path("friends/", views.index, name="index"),
]
