from django.urls import path

from game.accounts.pages import choose, delete, signing_in, views

app_name = "accounts"
urlpatterns = [
    path("accounts/", views.account, name="account"),
    path("accounts/choose/", choose.choose, name="choose"),
    path("accounts/rules/", signing_in.offer_rules, name="rules"),
    path("accounts/logout/everywhere/", views.sign_out_everywhere, name="sign_out_everywhere"),
    path("accounts/delete/", delete.delete, name="delete"),
    path("privacy/", views.privacy, name="privacy"),
]
