"""What the workers share. The table may be emptied at any time."""

from django.db import models


class StoredSolution(models.Model):
    """A solution or a set of indices. While `data` is empty, the worker that made it is solving."""

    key = models.CharField(max_length=120, primary_key=True)
    used_at = models.DateTimeField()
    data = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.key
