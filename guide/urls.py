from django.urls import path

from guide import crawlers, learn, views

urlpatterns = [
    path("guide/", views.index),
    path("guide/learn/", learn.learn),
    path("guide/search/", views.search),
    path("guide/score-sheet/", views.score_sheet),
    path("guide/<slug:slug>/", views.chapter),
    path("sitemap.xml", crawlers.sitemap),
    path("robots.txt", crawlers.robots),
    path("favicon.ico", crawlers.favicon),
]
