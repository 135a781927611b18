from django.urls import path

from game.coach.course import views

app_name = "course"
urlpatterns = [
    path("course/", views.course, name="course"),
    path("course/exam/", views.exam, name="exam"),
    path("course/exam/hands/", views.exam_hands, name="exam_hands"),
    path("course/<slug:key>/", views.lesson, name="lesson"),
    path("course/<slug:key>/hands/", views.hands, name="hands"),
    path("course/<slug:key>/test/", views.hands, {"testing": True}, name="test"),
]
