from django.urls import include, path

from game.sync import admin, choosing, views

urlpatterns = [
    path("accounts/", views.account, name="account"),
    path("accounts/", include("game.accounts.urls")),
    path("accounts/choose/", choosing.choose, name="choose"),
    path("accounts/logout/everywhere/", views.sign_out_everywhere),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    path("records/reset/", views.reset_records),
    path("records/wipe/", views.wipe),
    path("privacy/", views.privacy, name="privacy"),
    path("admin/", admin.site.urls),
]
