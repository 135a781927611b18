from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models


class User(AbstractUser):
    pass


class Session(AbstractBaseSession):
    """`account` and `player_id` repeat what the data says, so that rows can be found by them."""

    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    player_id = models.BigIntegerField(null=True, db_index=True)
