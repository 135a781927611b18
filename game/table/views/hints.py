"""/play/hint/, /play/why/ and /play/help/: a panel for htmx, or the table with it open."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.advice.charts import Section, ShownCell, ShownChart, mark, plain_cell, shown_chart, verb
from game.advice.naming import facing, spot_name
from game.advice.solution_cache import solution_for
from game.coach.verdict import Position
from game.display.rulebook import rule_lines
from game.display.vocabulary import vocabulary_of
from game.engine.hand import total
from game.engine.moves import Decision
from game.responses import Request, private
from game.saves import play
from game.saves.saved_game import SavedGame
from game.saves.saves import Saves
from game.saves.storage import open_saves
from game.solver import Cell, Solution
from game.solver.relative_rows import FREE
from game.table import actions, advice, page


@dataclass(frozen=True, slots=True)
class Hint:
    """`spot` names the hand's cell in the chart. The best move and its reason come from `Why`."""

    chart: ShownChart
    tabs: tuple[Section, ...]
    open: str = "hard"
    spot: str = ""
    note: str = ""


@private
@require_safe
def show_hint(request: Request) -> HttpResponse:
    saves, saved = _opened(request, advised=True)
    game, state = saved.game, saved.game.in_play
    chart = hint(solution_for(game.rules, request), state.decision if state else None)
    count = advice.count_now(request, game, saves.preferences)
    why = state and Position(state, count).why(vocabulary_of(game.type), None, request)
    return _open(request, saves, saved, "hint", hint=chart, why=why, rules=game.rules)


@private
@require_safe
def show_why(request: Request) -> HttpResponse:
    """The last move, if it ended the round or was judged. Otherwise the hint for the next."""
    saves, saved = _opened(request, advised=False)
    game, made = saved.game, advice.last_move(request, saved)
    if not made:
        return show_hint(request) if game.in_play else _open(request, saves, saved, "why")
    (position, move), words = made, vocabulary_of(game.type)
    why = position.why(words, move, request)
    if game.in_play and not ("last" in request.GET or position.judge(move, words).corrects):
        return show_hint(request)
    chose = words.move_name(move)
    return _open(request, saves, saved, "why", why=why, chose=chose, decision=position.decision)


@private
@require_safe
def show_help(request: Request) -> HttpResponse:
    saves, saved = _opened(request, advised=False)
    rules, words = saved.game.rules, vocabulary_of(saved.game.type)
    return _open(request, saves, saved, "help", rules=rules, lines=rule_lines(rules, words))


def hint(solution: Solution, decision: Decision | None = None) -> Hint:
    place = solution.cell(decision) if decision else None
    move = solution.chart_move(decision) if decision else None
    if decision is None or place is None or move is None:
        chart = shown_chart(solution, compact=True)
        whole = Hint(chart, chart.sections)
        return whole if decision is None else _before_play(whole, solution, decision)
    cards, section, row, up = place
    first = solution.charts[cards].sections[section][row][up].move

    def draw(at_section: str, at_row: str, at_up: str, cell: Cell) -> ShownCell:
        if (at_section, at_row, at_up) == (section, row, up):
            return ShownCell(mark(move), current=True)
        return plain_cell(at_section, at_row, at_up, cell)

    # Only a Charlie has charts of its own for larger hands. Elsewhere a raised number says it.
    size = cards if solution.rules.charlie else 2
    chart = shown_chart(solution, size, compact=True, draw=draw, free=decision.free)
    tabs = chart.sections
    if size > 2:
        two_cards = shown_chart(solution)
        chart, tabs = replace(chart, key=two_cards.key), (*tabs, two_cards.sections[-1])
    note = "" if first is move else f"The chart’s first choice, {verb(first)}, is not on offer."
    if cards > size and not note:
        note = f"The move changes from {cards} cards on."
    held = len(decision.cards) if cards > 2 else 2
    return Hint(chart, tabs, section.removeprefix(FREE), spot_name(decision, held), note)


def _opened(request: Request, *, advised: bool) -> tuple[Saves, SavedGame]:
    with open_saves(request) as saves:
        saved = actions.named_or_new_game(saves, request.GET)
        if advised or saves.preferences.hints:
            play.note_hint(saves, saved)
    return saves, saved


def _open(
    request: Request, saves: Saves, saved: SavedGame, aid: str, **content: Any
) -> HttpResponse:
    content |= {"aid": aid, "aid_template": f"table/_{aid}.html"}
    if request.htmx:
        return render(request, content["aid_template"], actions.naming(saved) | content)
    return page.whole_page(request, saves, saved, **content)


def _before_play(whole: Hint, solution: Solution, decision: Decision) -> Hint:
    """Insurance has no cell, so the chart opens on the tab that the hand will need next."""
    soft = "soft" if total(decision.cards).soft else "hard"
    return replace(
        whole,
        open="pairs" if solution.rules.is_pair(*decision.cards) else soft,
        spot=facing(decision),
        note="The chart is for the moves that follow.",
    )
