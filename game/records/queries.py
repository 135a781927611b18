"""The five statements that a move runs on the history, for `game.sql`."""

RECORD_BESTS = ("best_total", "most_held", "longest_streak")
RECORD_COUNTS = ("games", "rounds", "wins", "pushes", "losses", "blackjacks")

READ_SAVES = "SELECT id, saves FROM records_player WHERE user_id = %s"
WRITE_SAVES = "UPDATE records_player SET saves = %s WHERE id = %s"
ADD_ROUND = (
    "INSERT INTO records_round (game_id, number, shoe_id, place, rules, balance, bet, cards,"
    " moves, hinted, counted, forfeited, net, played_at)"
    " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s)"
)
READ_BESTS = (
    f'SELECT {", ".join(RECORD_BESTS)} FROM records_record WHERE player_id = %s AND "table" = %s'
)
ADD_TO_RECORD = (
    'INSERT INTO records_record AS old (player_id, "table",'
    f" {', '.join(RECORD_BESTS + RECORD_COUNTS)})"
    " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s)"
    ' ON CONFLICT (player_id, "table") DO UPDATE SET '
    + "".join(
        f"{name} = CASE WHEN old.{name} IS NULL OR excluded.{name} > old.{name}"
        f" THEN excluded.{name} ELSE old.{name} END, "
        for name in RECORD_BESTS
    )
    + ", ".join(f"{name} = old.{name} + excluded.{name}" for name in RECORD_COUNTS)
)
