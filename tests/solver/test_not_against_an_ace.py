import pytest

from game.engine.moves import Move, decision_for
from game.engine.rules import from_query
from game.solver import solve
from game.solver.index_solving import solve_indices
from game.solver.results import results_in
from game.solver.shoe import Shoe


@pytest.fixture(scope="module", params=["peek=yes", "peek=no"])
def solved(request):
    words = ("not-ace", "yes", "no")
    return [solve(from_query(f"{request.param}&surrender={word}")) for word in words]


def test_the_chart_is_that_with_no_surrender_against_an_ace_and_with_it_elsewhere(solved):
    not_ace, always, never = (each.chart.sections for each in solved)

    for tab, rows in not_ace.items():
        for row, cells in rows.items():
            for up, cell in cells.items():
                assert cell == (never if up == "A" else always)[tab][row][up]
    assert Move.SURRENDER not in decision_for(solved[0].rules, ("T", "6"), "A").moves


def test_the_expectation_lacks_just_what_surrender_gains_against_an_ace(solved):
    not_ace, always, never = solved
    played = [results_in(each.rules, Shoe.fresh(each.rules), each.table).mean for each in solved]
    lacking = always.expectation - not_ace.expectation

    assert never.expectation < not_ace.expectation < always.expectation
    assert played[1] - played[0] == pytest.approx(lacking, rel=0.02)


def test_no_index_surrenders_against_an_ace():
    plays = solve_indices(from_query("surrender=not-ace")).plays
    ups = {play.up for play in plays if Move.SURRENDER in (play.below, play.above)}

    assert "T" in ups
    assert "A" not in ups
