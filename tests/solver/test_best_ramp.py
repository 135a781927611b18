from itertools import combinations_with_replacement
from types import SimpleNamespace

import numpy as np
import pytest

from game.engine.rules import STANDARD, TOUGH, from_query
from game.solver.best_ramp import best_ramp
from game.solver.ramp import CountedShoe, trimmed
from tests.solver.solved import indices


def every_ramp(spread, play_from=0):
    middles = combinations_with_replacement(range(1, spread + 1), 7 - play_from)
    return [(*[0] * play_from, 1, *middle, spread) for middle in middles]


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "dealt", "spread", "play_from"),
    [
        (STANDARD, None, 5, 0),
        (STANDARD, 90, 5, 2),
        (from_query("decks=1&shuffle=half"), None, 4, 0),
        (STANDARD, None, 1, 1),
    ],
)
def test_no_ramp_scores_higher(rules, dealt, spread, play_from):
    shoe = CountedShoe(rules, indices(rules), dealt)
    best = max(every_ramp(spread, play_from), key=lambda steps: shoe.ramp(steps).score)
    assert best_ramp(shoe, spread, play_from) == trimmed(best)
    assert shoe.ramp(best).score > 0


@pytest.mark.long
def test_where_every_ramp_loses_it_is_the_one_that_loses_least():
    shoe = CountedShoe(TOUGH, indices(TOUGH))
    best = max(every_ramp(3), key=lambda steps: shoe.ramp(steps).results.mean)
    assert (best_ramp(shoe, 3), shoe.ramp(best).score) == (trimmed(best), 0)


def test_the_search_is_exact_even_where_the_edge_does_not_rise_with_the_count():
    random, ramps = np.random.default_rng(2), np.array(every_ramp(9))
    for _ in range(20):
        shares = random.dirichlet(np.ones(9))
        edges = np.linspace(0, 0.04, 9) + random.normal(0, 0.01, 9)
        moments = np.transpose([shares * edges, shares * random.uniform(1.2, 1.4, 9)])
        means, squares = ramps @ moments[:, 0], ramps**2 @ moments[:, 1]
        best = ramps[(means / np.sqrt(squares - means**2)).argmax()].tolist()
        assert best_ramp(SimpleNamespace(moments={9: moments}.get), 9) == trimmed(best)
