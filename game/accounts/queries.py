"""The two statements that a move runs on its session, for `game.sql`."""

READ_SESSION = (
    "SELECT session_data, expire_date, account_id, player_id FROM accounts_session"
    " WHERE session_key = %s"
)
WRITE_SESSION = "UPDATE accounts_session SET session_data = %s WHERE session_key = %s"
