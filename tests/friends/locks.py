"""Send forms from threads, and count how many wait for a lock on PostgreSQL."""

from django.db import connection


def send(visitor, form):
    try:
        return visitor.client.post(*form).status_code
    finally:
        connection.close()


def waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(DISTINCT pid) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]
