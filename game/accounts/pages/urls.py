from django.urls import path

from game.accounts.pages import signing_in, views

app_name = "accounts"
urlpatterns = [
    path("accounts/", views.account, name="account"),
    path("accounts/choose/", views.choose, name="choose"),
    path("accounts/rules/", signing_in.offer_rules, name="rules"),
    path("accounts/logout/everywhere/", views.sign_out_everywhere, name="sign_out_everywhere"),
    path("accounts/delete/", views.delete, name="delete"),
    path("records/reset/", views.reset, name="reset"),
    path("records/wipe/", views.wipe, name="wipe"),
    path("privacy/", views.privacy, name="privacy"),
]
