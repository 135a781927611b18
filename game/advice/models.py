"""What the workers share. Either table may be emptied at any time."""

from django.db import models


class StoredSolution(models.Model):
    """A solved rule set. While `data` is empty, the worker that made the row is solving it."""

    key = models.CharField(max_length=120, primary_key=True)
    used_at = models.DateTimeField()
    data = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.key


class Allowance(models.Model):
    """When a client's allowance of solver time will be whole again, in microseconds since 1970."""

    client = models.CharField(max_length=32, primary_key=True)
    whole_at = models.BigIntegerField()

    def __str__(self) -> str:
        return self.client
