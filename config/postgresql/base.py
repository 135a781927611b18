"""Django's PostgreSQL backend with time limits, set in a way that also works through PgBouncer."""

from django.conf import settings
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    """Through a pooler, each transaction may have another server process, and sets its own."""

    pooled = False

    def init_connection_state(self) -> None:
        super().init_connection_state()
        # A pooler makes up the process id that it greets a client with.
        [process] = self.connection.execute("SELECT pg_backend_pid()").fetchone()
        self.pooled = process != self.connection.info.backend_pid
        if not self.pooled:
            self._set_limits("SESSION")

    def _set_autocommit(self, autocommit: bool) -> None:
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if self.pooled and not autocommit:
            with self.wrap_database_errors:
                self._set_limits("LOCAL")

    def _set_limits(self, scope: str) -> None:
        given = self.settings_dict["OPTIONS"].get("options", "")
        statements = [
            f"SET {scope} {name} = '{value}'"
            for name, value in settings.POSTGRES_LIMITS.items()
            if name not in given
        ]
        self.connection.execute("; ".join(statements))
