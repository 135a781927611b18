from django.urls import path

from guide import views

app_name = "guide"
urlpatterns = [
    path("guide/", views.index, name="index"),
    path("guide/learn/", views.learn, name="learn"),
    path("guide/search/", views.search, name="search"),
    path("guide/score-sheet/", views.score_sheet, name="score_sheet"),
    path("guide/<slug:slug>/", views.chapter, name="chapter"),
    path("sitemap.xml", views.sitemap, name="sitemap"),
    path("robots.txt", views.robots, name="robots"),
    path("favicon.ico", views.favicon, name="favicon"),
]
