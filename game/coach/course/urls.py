from django.urls import path

from game.coach.course import views
from game.coach.course.rehearsal.views import rehearsal

app_name = "course"
urlpatterns = [
    path("course/", views.course, name="course"),
    path("course/where/", views.where, name="where"),
    path("course/where/casino/", views.which_table, name="which_table"),
    path("course/first-test/", views.first_test, name="first_test"),
    path("course/exam/", views.exam, name="exam"),
    path("course/exam/hands/", views.exam_hands, name="exam_hands"),
    path("course/rehearsal/", rehearsal, name="rehearsal"),
    path("course/rehearsal/test/", rehearsal, {"testing": True}, name="rehearsal_test"),
    path("course/trip/", views.trip, name="trip"),
    path("course/<slug:key>/", views.lesson, name="lesson"),
    path("course/<slug:key>/hands/", views.hands, name="hands"),
    path("course/<slug:key>/test/", views.hands, {"testing": True}, name="test"),
]
