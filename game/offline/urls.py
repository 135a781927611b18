from django.urls import path

from game.offline import views

app_name = "offline"
urlpatterns = [
    path("offline/", views.page, name="page"),
    path("worker.js", views.worker, name="worker"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]
