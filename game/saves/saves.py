"""All that is saved for one visitor, in its stored form, read only as far as it is needed."""

import logging
from dataclasses import asdict, replace
from typing import Any

from game.engine.game_types import GameType
from game.engine.games import Game
from game.engine.rules import STANDARD, Rules
from game.records.models import Player
from game.saves.preferences import Preferences
from game.saves.saved_game import SavedGame, UnreadableError, restored, rules_of, stored
from game.saves.upgrades import current_version, upgraded

_SHAPE = {
    "active": str,
    "games": dict,
    "preferences": dict,
    "rules": dict,
    "waiting": list,
    "set_aside": list,
}

SET_ASIDE = (
    "A saved game of yours could not be read. It has been set aside, not overwritten, "
    "and a new one takes its place."
)

logger = logging.getLogger(__name__)


class Saves:
    """Changes last only if the saves came from `open_saves`.

    `waiting` holds games brought in by a sign-in, until the player has chosen between them and the
    account's own. `set_aside` holds whatever could not be read, untouched. A game that is
    put back is marked with `form`, the digest of the form being acted on. `notices` are
    what the player must be told of the changes.
    """

    def __init__(self, data: Any = None, player_id: int | None = None) -> None:
        self.player_id = player_id
        self.changed = False
        self.form = ""
        self.notices: list[str] = []
        self._games: dict[GameType, SavedGame] = {}
        self.data: dict[str, Any] = {name: empty() for name, empty in _SHAPE.items()}
        self.data["version"] = current_version()
        if _well_formed(current := upgraded(data)):
            self.data = current
        elif data is not None:
            self._set_aside(data, "saves")

    @property
    def active(self) -> GameType:
        """The game that was last on the table."""
        return next((each for each in GameType if each == self.data["active"]), GameType.POINTS)

    @active.setter
    def active(self, game_type: GameType) -> None:
        if game_type is not self.active:
            self.data["active"], self.changed = game_type.value, True

    @property
    def preferences(self) -> Preferences:
        return Preferences.restored(self.data["preferences"])

    @preferences.setter
    def preferences(self, preferences: Preferences) -> None:
        self.data["preferences"], self.changed = asdict(preferences), True

    @property
    def rules(self) -> Rules:
        """The visitor's own rules. Opening a page, a link or a game never changes them."""
        return self.chosen_rules or STANDARD

    @property
    def chosen_rules(self) -> Rules | None:
        return rules_of(self.data["rules"])

    def choose(self, rules: Rules) -> None:
        self.data["rules"], self.changed = {"rules": rules.stored}, True

    def game(self, game_type: GameType) -> SavedGame | None:
        if game_type not in self._games and game_type in self.data["games"]:
            saved = self._read(self.data["games"][game_type], game_type)
            if saved is None:
                del self.data["games"][game_type]
            else:
                self._games[game_type] = saved
        return self._games.get(game_type)

    @property
    def games(self) -> list[SavedGame]:
        return [saved for each in GameType if (saved := self.game(each))]

    def game_or_new(self, game_type: GameType) -> SavedGame:
        saved = self.game(game_type)
        if saved is None:
            self.put(saved := SavedGame(Game.start(game_type, self.rules)))
        return saved

    def put(self, saved: SavedGame) -> None:
        game_type = saved.game.type
        if self.form:
            saved = replace(saved, last_form=self.form)
        self._games[game_type] = saved
        self.data["games"][game_type.value], self.changed = stored(saved), True

    @property
    def waiting(self) -> list[SavedGame]:
        games = [(data, self._read(data)) for data in self.data["waiting"]]
        self.data["waiting"] = [data for data, saved in games if saved]
        return [saved for _, saved in games if saved]

    @waiting.setter
    def waiting(self, games: list[SavedGame]) -> None:
        self.data["waiting"], self.changed = list(map(stored, games)), True

    def player(self) -> int:
        """The id of the visitor's row in the history, made now if they have none yet."""
        if self.player_id is None:
            self.player_id, self.changed = Player.objects.create().pk, True
        return self.player_id

    def _read(self, data: Any, game_type: GameType | None = None) -> SavedGame | None:
        try:
            saved = restored(data)
            if game_type not in (None, saved.game.type):
                raise UnreadableError("another type of game")
        except UnreadableError as error:
            self._set_aside(data, f"game ({error})")
            return None
        return saved

    def _set_aside(self, data: Any, what: str) -> None:
        logger.warning("Player %s has an unreadable %s.", self.player_id, what)
        self.data["set_aside"].append(data)
        self.changed = True
        self.notices.append(SET_ASIDE)


def _well_formed(data: Any) -> bool:
    return data is not None and all(isinstance(data.get(key), of) for key, of in _SHAPE.items())
