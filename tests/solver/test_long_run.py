import pytest

from game.solver.long_run import Martingale, stretch


def test_a_stretch_follows_the_normal_curve():
    # The mean is -100 and the deviation 100, so a gain is one deviation away.
    found = stretch(expectation=-0.1, deviation=1, bet=10, rounds=100, likely=0.95)
    assert found == pytest.approx((100, -100, -296.0, 96.0, 0.1587), rel=1e-3)


@pytest.mark.parametrize(("chips", "bets"), [(69, [10, 20]), (70, [10, 20, 40])])
def test_a_martingale_stops_when_the_chips_run_short_and_breaks_even(chips, bets):
    system = Martingale(10, chips)
    assert (system.bets, system.total) == (bets, 0)
