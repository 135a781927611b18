from django.urls import path

from game.coach.practice import views

app_name = "practice"
urlpatterns = [
    path("practice/", views.practice, name="practice"),
    path("practice/chart/", views.chart, name="chart"),
]
