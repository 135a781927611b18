"""A game: one round after another, in any format."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from game.engine.amounts import Amount, written
from game.engine.boxes import Box, Boxes, check_side_bets, whole_bet
from game.engine.cards import Card
from game.engine.errors import BetError, MoveError, ShoeError, listed
from game.engine.game_types import Format, GameType
from game.engine.moves import Decision, Move
from game.engine.round import CardSource, Round
from game.engine.rules import STANDARD, Rules
from game.engine.seating import ALONE, FIRST_BOX, Seating, Spot, Tap
from game.engine.shoe import Shoe, check_phrase, fingerprint, new_secret

Secrets = Callable[[], str]
# What the computer players go by. A table with none never asks it.
Chart = Callable[[Decision], Move | None]

OUT_OF_CHIPS = "You are out of chips. Reload for free."


def no_chart(decision: Decision) -> Move:
    raise NotImplementedError("Computer players need a chart.")


@dataclass(frozen=True, slots=True)
class Game:
    """`balance` is what the player held after the last finished round.

    `round` is the one in play, or else the last one. The next shoe's secret is drawn a shoe
    ahead, so that its fingerprint can be shown before the player adds a phrase.
    `last_bets` has each of the player's boxes, an empty one too.
    """

    type: GameType
    rules: Rules
    balance: Amount
    shoe: Shoe
    next_secret: str = field(repr=False)
    next_phrase: str = ""
    round: Round | None = field(default=None, repr=False)
    rounds: int = 0
    streak: int = 0
    last_bets: Boxes = ()
    tapped: tuple[Tap, ...] = ()
    ran_dry: bool = False
    seating: Seating = ALONE

    @classmethod
    def start(
        cls, game_type: GameType, rules: Rules = STANDARD, secrets: Secrets = new_secret
    ) -> "Game":
        return cls(
            game_type,
            rules,
            game_type.format.start,
            Shoe.shuffle(rules, secrets()),
            secrets(),
        )

    def restart(self, rules: Rules | None = None, secrets: Secrets = new_secret) -> "Game":
        """A new game of this kind, dealt from the shoe whose fingerprint was shown ahead."""
        rules = rules or self.rules
        shoe = Shoe.shuffle(rules, self.next_secret, self.next_phrase)
        seating = self.seating.under(rules)
        return Game(self.type, rules, self.format.start, shoe, secrets(), seating=seating)

    @property
    def format(self) -> Format:
        return self.type.format

    @property
    def in_play(self) -> Round | None:
        return self.round if self.round and not self.round.finished else None

    @property
    def under_way(self) -> bool:
        return self.played and not self.over

    @property
    def played(self) -> bool:
        return self.rounds > 0 or self.round is not None

    @property
    def broke(self) -> bool:
        return self.balance < self.format.smallest_bet

    @property
    def over(self) -> bool:
        length = self.format.length
        return length is not None and (self.rounds >= length or self.broke)

    @property
    def in_hand(self) -> Amount:
        """The balance less what is staked."""
        return self.in_play.spare if self.in_play else self.balance

    @property
    def next_fingerprint(self) -> str:
        return fingerprint(self.next_secret)

    @property
    def cards_left(self) -> int:
        return self.shoe.left_beside(len(self.in_play.cards) if self.in_play else 0)

    @property
    def seen(self) -> tuple[Card, ...]:
        """The cards shown since the last shuffle, those on the table included."""
        shown = self.in_play.shown if self.in_play else ()
        discards_are_back = self.in_play and self.ran_dry
        return shown if discards_are_back else self.shoe.order[: self.shoe.dealt] + shown

    @property
    def shoe_is_undealt(self) -> bool:
        return not (self.shoe.dealt or self.in_play)

    @property
    def phrases_to_come(self) -> dict[str, str]:
        """Each phrase whose shoe is yet to be dealt, by that shoe's fingerprint."""
        undealt = {self.shoe.fingerprint: self.shoe.phrase} if self.shoe_is_undealt else {}
        phrases = undealt | {self.next_fingerprint: self.next_phrase}
        return {shoe: phrase for shoe, phrase in phrases.items() if phrase}

    @property
    def last_bet(self) -> int:
        """All that the last deal staked."""
        return _staked(self.last_bets)

    @property
    def ready_bets(self) -> Boxes:
        """What Deal would stake with no other choice made; nothing if the player must choose."""
        again = self.last_bets if self.last_bet <= self.balance else ()
        if self.tapped:
            return self.seating.bets(self.tapped, again)
        if self.last_bets:
            return again
        return () if self.format.stacked else (Box(self.format.smallest_bet),)

    @property
    def ready_bet(self) -> int:
        return _staked(self.ready_bets)

    def deal(
        self, bet: Amount | None = None, secrets: Secrets = new_secret, chart: Chart = no_chart
    ) -> "Game":
        """A `bet` that is named goes on each of the player's boxes. An empty box sits out."""
        self._check_between_rounds()
        bets = self._usual_bets() if bet is None else self._named_bets(bet)
        playing = bets if bet is not None else [box for box in bets if box.staked]
        dealt = Round.deal(self.rules, self.seating.around(playing), self.balance, self.shoe.card)
        return replace(self, last_bets=bets, tapped=())._reach(dealt, secrets, chart)

    def play(self, move: Move, secrets: Secrets = new_secret, chart: Chart = no_chart) -> "Game":
        if not self.in_play:
            raise MoveError("No round is in play. Deal first.")
        return self._reach(self.in_play.play(move, self.shoe.card), secrets, chart)

    def forfeit(self) -> "Game":
        """Give up the round in play. Only `restart` may follow."""
        if not self.in_play:
            raise MoveError("No round is in play.")
        return self._settle(self.in_play.forfeit())

    def tap(self, chip: Amount, spot: Spot = FIRST_BOX) -> "Game":
        self._check_offered(self.format.stacked)
        check_chip(chip, self.format.bets)
        if not self.seating.has(spot):
            raise BetError("That circle is not on this table. Choose one that is.")
        after = replace(self, tapped=(*self.tapped, Tap(int(chip), spot)))
        if spot.side and not after.ready_bets[spot.box].bet:
            raise BetError(
                f"That box is empty. Bet on it first, and then on its {spot.side.full_name} circle."
            )
        if after.ready_bet > self.balance:
            staked, held = written(after.ready_bet), written(self.balance)
            if self.seating.one_circle:
                raise BetError(f"That would make a bet of {staked}, and you have {held} chips.")
            raise BetError(f"That would make {staked} in all, and you have {held} chips.")
        return after

    def undo(self) -> "Game":
        self._check_offered(self.format.stacked)
        return replace(self, tapped=self.tapped[:-1])

    def clear(self) -> "Game":
        """Of several circles, those that would keep their last bet are emptied too."""
        self._check_offered(self.format.stacked)
        if self.seating.one_circle:
            return replace(self, tapped=())
        return replace(self, tapped=(), last_bets=(), round=None)

    def reload(self) -> "Game":
        self._check_offered(self.format.reload > 0)
        if not self.broke:
            least = f"{self.format.smallest_bet} {self.format.unit}"
            raise MoveError(f"You can reload once you have fewer than {least}.")
        return replace(self, balance=self.balance + self.format.reload, round=None, last_bets=())

    def change_rules(self, rules: Rules, secrets: Secrets = new_secret) -> "Game":
        if not self.format.endless:
            raise MoveError("This game changes its rules only with a new game.")
        self._check_between_rounds()
        seated = (
            self if (seating := self.seating.under(rules)) == self.seating else self.sit(seating)
        )
        return replace(seated, rules=rules, round=None, ran_dry=False)._next_shoe(secrets)

    def sit(self, seating: Seating) -> "Game":
        """Chips that were put on a circle stay there, if the circle does."""
        self._check_offered(self.format.stacked)
        check_side_bets(self.rules, bool(seating.sides))
        tapped = tuple(tap for tap in self.tapped if seating.has(tap.spot))
        last_bets = seating.again(self.last_bets)
        return replace(
            self, seating=seating, round=None, ran_dry=False, tapped=tapped, last_bets=last_bets
        )

    def retire_shoe(self, secrets: Secrets = new_secret) -> "Game":
        self._check_between_rounds()
        return self._next_shoe(secrets)

    def add_phrase(self, shown: str, phrase: str) -> "Game":
        """Mix a phrase into the undealt shoe whose fingerprint was `shown`."""
        check_phrase(phrase)
        if shown == self.next_fingerprint:
            return replace(self, next_phrase=phrase)
        if shown == self.shoe.fingerprint and self.shoe_is_undealt:
            return replace(self, shoe=Shoe.shuffle(self.rules, self.shoe.secret, phrase))
        raise ShoeError("That shoe has been dealt from, so its order is fixed. Use the next one.")

    def _check_between_rounds(self) -> None:
        if self.in_play:
            raise MoveError("Finish this round first.")
        if self.over:
            raise MoveError("This game is over. Start a new one.")

    def _check_offered(self, offered: bool) -> None:
        if not offered:
            raise MoveError("That belongs to the chips game.")
        self._check_between_rounds()

    def _usual_bets(self) -> Boxes:
        if bets := self.ready_bets:
            return bets
        if self.broke:
            raise BetError(OUT_OF_CHIPS)
        if self.last_bet:
            raise BetError(
                f"{written(self.last_bet)} is more than the {written(self.balance)} "
                f"{self.format.unit} you have now. Choose a new amount."
            )
        raise BetError("Choose a chip to place your bet first.")

    def _named_bets(self, bet: Amount) -> Boxes:
        picked, unit = not self.format.stacked, self.format.unit
        if picked and bet not in self.format.bets:
            raise BetError(f"Put {listed(self.format.bets)} {unit} in play.")
        if picked and bet > self.balance:
            raise BetError(f"You have {written(self.balance)} {unit}, too few to play {bet}.")
        return (Box(whole_bet(bet)),) * self.seating.hands

    def _reach(self, state: Round, secrets: Secrets, chart: Chart) -> "Game":
        state = computers_played(state, self.shoe.card, chart)
        ran_dry = len(state.cards) > self.shoe.left
        if not state.finished:
            return replace(self, round=state, ran_dry=ran_dry)
        after = replace(self._settle(state), ran_dry=ran_dry)
        due = after.shoe.left <= self.rules.shuffle_at
        return after._next_shoe(secrets) if due and not after.over else after

    def _settle(self, state: Round) -> "Game":
        net = state.net
        return replace(
            self,
            round=state,
            balance=self.balance + net,
            rounds=self.rounds + 1,
            streak=0 if net < 0 else self.streak + (net > 0),
            shoe=self.shoe.past(len(state.cards)),
        )

    def _next_shoe(self, secrets: Secrets) -> "Game":
        shoe = Shoe.shuffle(self.rules, self.next_secret, self.next_phrase)
        return replace(self, shoe=shoe, next_secret=secrets(), next_phrase="")


def computers_move(state: Round, chart: Chart) -> Move:
    """Insurance has no cell in a chart, and they never take it."""
    return chart(state.decision) or Move.DECLINE


def computers_played(state: Round, source: CardSource, chart: Chart) -> Round:
    """On to the player's turn."""
    while not state.finished and state.box.computer:
        state = state.play(computers_move(state, chart), source)
    return state


def check_chip(chip: Amount, chips: tuple[int, ...]) -> None:
    if chip not in chips:
        raise BetError(f"The chips are {listed(chips, 'and')}.")


def _staked(bets: Boxes) -> int:
    return sum(box.staked for box in bets)
