from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.db import models

from game.engine.amounts import Amount, from_halves, halves

_Held = TypeVar("_Held", Amount, Amount | None)

if TYPE_CHECKING:
    _Field = models.Field[_Held, _Held]
else:

    class _Field(models.Field, Generic[_Held]): ...


class AmountField(_Field[_Held]):
    """Points or chips, held as a count of halves: SQLite would turn a decimal into a float."""

    def get_internal_type(self) -> str:
        return "BigIntegerField"

    def get_prep_value(self, value: Amount | None) -> int | None:
        return None if value is None else halves(value)

    def from_db_value(self, value: int | None, expression: Any, connection: Any) -> Amount | None:
        return None if value is None else from_halves(int(value))

    def to_python(self, value: Any) -> Any:
        return from_halves(int(value)) if isinstance(value, str) else value

    def value_to_string(self, obj: models.Model) -> Any:
        count = self.get_prep_value(self.value_from_object(obj))
        return None if count is None else str(count)
