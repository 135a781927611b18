"""Make a table, or a rematch of a tournament."""

from typing import NamedTuple

from game.display.words import COMPUTERS
from game.engine.friends_table import seating
from game.engine.friends_table.seat import AWAY_AFTER, Plan, Seat
from game.engine.rules import Rules
from game.friends.codes import new_code
from game.friends.names import name_key
from game.friends.tables import keeping
from game.friends.tables.models import Friend, Table

LENGTHS = (10, 20)
# One more than a table can have, as a person may be called Dot.
COMPUTER_NAMES = (*COMPUTERS, "Pip")


class Terms(NamedTuple):
    rules: Rules
    length: int = 0
    computers: int = 0
    hints: bool = True
    alone: bool = False

    @classmethod
    def of(cls, table: Table) -> "Terms":
        return cls(table.rule_set, table.length, table.computers, table.hints, table.alone)

    def saved(self, maker_id: int) -> Table:
        fields = self._asdict() | {"rules": self.rules.stored}
        return Table.objects.create(code=new_code(), maker_id=maker_id, **fields)


def make(terms: Terms, maker_id: int, name: str) -> Table:
    table = terms.saved(maker_id)
    maker = table.friends.create(player_id=maker_id, name=name)
    return _open(table, [Seat(maker.key)], maker)


def rematch(old: Table, asker: Friend) -> Table:
    """The same people in the same order, and it waits for the asker. The caller has locked `old`.

    Until the others follow, the clock need run out on them only once.
    """
    if old.rematch:
        return old.latest
    table = Terms.of(old).saved(old.maker_id or asker.player_id)
    twins = {
        each.key: table.friends.create(
            player_id=each.player_id,
            name=each.name,
            removed=each.removed,
            signed_out=each.signed_out,
        )
        for each in old.everyone
    }
    wanting = (each for each in (*old.state.people, *old.state.watchers) if each.plan is Plan.PLAY)
    people = [
        Seat(twins[each.key].key, missed=max(each.missed, AWAY_AFTER - 1))
        for each in wanting
        if each.key in twins
    ]
    old.rematch = _open(table, people, twins[asker.key])
    keeping.announce(old)
    return table


def _open(table: Table, people: list[Seat], host: Friend) -> Table:
    taken = set(map(name_key, table.names.values()))
    computers = [name for name in COMPUTER_NAMES if name_key(name) not in taken]
    state = seating.opened(
        table.rule_set, table.length, people, computers[: table.computers], host.key
    )
    table.state = seating.sit(state, host.key)
    keeping.leave_to_next(table, table.state)
    return table
