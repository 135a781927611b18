"""The solver's speed and memory, as CPU time on one core: `python -m benchmarks.solver`.

A matrix product is timed between the other measurements, to show the machine's speed just then.
"""

import argparse
import platform
import random
import resource
import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from statistics import median

import numpy as np

from game.engine.cards import DECK, Card, value
from game.engine.errors import CardError
from game.engine.moves import Decision, decision_for
from game.engine.rules import CHOICES, READY_MADE, RELATIVES, STANDARD, Rules
from game.solver import Solution, move_values, solve
from game.solver.best_ramp import best_ramp
from game.solver.counted_trip import CountedTrip
from game.solver.index_solving import solve_indices
from game.solver.indices import Indices
from game.solver.ramp import CountedShoe
from game.solver.results import round_results
from game.solver.trip import MOST_ROUNDS, Trip

Job = Callable[[], object]

RANKS = "A23456789T"
MATRIX = np.random.default_rng(0).random((1000, 1000))

# The most hands, the most sets of dealer's cards, and the most ways to play a split.
HEAVIEST = Rules(decks=8, soft17="hit", resplit_aces=True, hit_split_aces=True)


def any_rules(rng: random.Random) -> Rules:
    return Rules(**{key: rng.choice(list(held.values())) for key, held in CHOICES.items()})


def analyse(rules: Rules) -> Solution:
    """All that a worker does for rules it has never seen: values, expectation and every chart."""
    solution = solve(rules)
    assert solution.charts
    return solution


def evaluate(rules: Rules, decision: Decision, seen: list[Card]) -> None:
    # Refusing a shoe with too few cards takes time too.
    with suppress(CardError):
        move_values(rules, decision, seen)


def rule_sets(rng: random.Random) -> dict[str, Job]:
    heavy = (replace(HEAVIEST, double=d, charlie=c) for d in ("any", "none") for c in (None, 7))
    chosen = [*READY_MADE.values(), *heavy, *(any_rules(rng) for _ in range(32))]
    return {rules.stored: partial(analyse, rules) for rules in chosen}


def relatives() -> dict[str, Job]:
    """Beside Standard, so that the machine's drift is the same for all three."""
    return {rules.name: partial(analyse, rules) for rules in (STANDARD, *RELATIVES.values())}


def dealt_hands(rng: random.Random) -> dict[str, Job]:
    """Opening hands as Standard deals them, with up to three quarters of the shoe seen."""
    jobs: dict[str, Job] = {}
    while len(jobs) < 300:
        first, second, up, *seen = rng.sample(DECK * STANDARD.decks, rng.randint(4, 234))
        with suppress(CardError):
            decision = decision_for(STANDARD, (first, second), up)
            name = f"{first},{second} against {up}, {len(seen)} seen"
            jobs[name] = partial(evaluate, STANDARD, decision, seen)
    return jobs


def pairs() -> dict[str, Job]:
    return {
        f"{half},{half} against {up}": partial(
            evaluate, HEAVIEST, decision_for(HEAVIEST, (half, half), up), ["5", "9", "T"]
        )
        for half, up in product(RANKS, RANKS)
    }


def pairs_in_remnants(rng: random.Random) -> Iterator[tuple[str, Job]]:
    """Small pairs with barely enough cards, where the solver must see if they can run out."""
    for _ in range(100):
        half, up = rng.choice("A234"), rng.choice(RANKS)
        shoe = Counter((RANKS + "TTT") * 4 * HEAVIEST.decks) - Counter((half, half, up))
        pips = rng.randint(60, 130)
        left = ""
        while sum(map(value, left)) < pips:
            left += rng.choice(RANKS + "A23")
        seen = list((shoe - Counter(left)).elements())
        job = partial(evaluate, HEAVIEST, decision_for(HEAVIEST, (half, half), up), seen)
        yield f"{half},{half} against {up}, {len(left)} cards left", job


def index_sets() -> dict[str, Job]:
    chosen = STANDARD, HEAVIEST, replace(HEAVIEST, decks=1, shuffle="sixth")
    return {rules.stored: partial(solve_indices, rules) for rules in chosen}


def plan(make: Callable[[int], Trip | CountedTrip], rounds: int) -> None:
    """All that /bankroll/ answers in JSON, with nothing kept but the solution or the indices."""
    trip = make(rounds)
    trip.outlook(1000)
    trip.needed(0.01)
    if isinstance(trip, CountedTrip):
        trip.lifetime_ruin(1000)


def trips() -> dict[str, Job]:
    """The slowest trip is the longest that is walked round by round, so many lengths are tried."""

    def flat(solution: Solution, rounds: int) -> Trip:
        return Trip(round_results(solution), rounds)

    solved = {"Standard": solve(STANDARD), "6:5": solve(replace(HEAVIEST, blackjack="6:5"))}
    return {
        f"{name}, {rounds:,} rounds": partial(plan, partial(flat, solution), rounds)
        for name, solution in solved.items()
        for rounds in (200, 350, 450, 850, MOST_ROUNDS)
    }


def counted_trips() -> dict[str, Job]:
    """The slowest has the longest shoe."""
    chosen = STANDARD, replace(STANDARD, decks=8, shuffle="sixth")
    shoes = {rules.address: CountedShoe(rules, solve_indices(rules)) for rules in chosen}
    return {
        f"{name}, 1 to {ramp[-1]}": partial(plan, partial(CountedTrip, shoe, ramp), MOST_ROUNDS)
        for name, shoe in shoes.items()
        for ramp in ((1, 2, 4, 6, 8), (*[1] * 8, 100))
    }


def best_ramps() -> dict[str, Job]:
    """The search, and then the trip of the ramp that it finds."""

    def priced(rules: Rules, indices: Indices, spread: int) -> None:
        shoe = CountedShoe(rules, indices, 90)
        plan(partial(CountedTrip, shoe, best_ramp(shoe, spread)), MOST_ROUNDS)

    chosen = {rules: solve_indices(rules) for rules in (STANDARD, replace(STANDARD, decks=8))}
    return {
        f"{rules.address}, 1 to {spread}": partial(priced, rules, indices, spread)
        for rules, indices in chosen.items()
        for spread in (12, 100)
    }


def cpu_seconds(job: Job) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def measure(jobs: dict[str, Job], passes: int, yardstick: list[float]) -> dict[str, float]:
    """Each job's median over some passes, so that one disturbance spoils none of them."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(passes):
        yardstick.append(cpu_seconds(lambda: MATRIX @ MATRIX))
        for name, job in jobs.items():
            times[name].append(cpu_seconds(job))
    return {name: median(taken) for name, taken in times.items()}


def megabytes_held(rules: Rules) -> float:
    tracemalloc.start()
    solution = analyse(rules)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del solution
    return held / 1e6


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def report(what: str, figure: float, unit: str, target: float | None = None, at: str = "") -> None:
    verdict = f"{'within' if figure <= target else 'OVER'} {target:g}" if target else ""
    print(f"{what:38}{figure:8.2f} {unit:3}{verdict:12}{at}".rstrip())


def worst(times: dict[str, float], what: str, target: float) -> None:
    name = max(times, key=times.__getitem__)
    report(what, 1000 * times[name], "ms", target, name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=5, help="how often to time each job")
    passes, rng = max(parser.parse_args().passes, 1), random.Random(1)
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, {platform.machine()}")

    first = cpu_seconds(partial(analyse, STANDARD))
    yardstick: list[float] = []
    solves, hands, splits, remnants = (
        measure(jobs, passes, yardstick)
        for jobs in (rule_sets(rng), dealt_hands(rng), pairs(), dict(pairs_in_remnants(rng)))
    )
    searches, walks, counters, spreads = (
        measure(jobs, passes, yardstick)
        for jobs in (index_sets(), trips(), counted_trips(), best_ramps())
    )
    games = measure(relatives(), 4 * passes, yardstick)
    stored = solve(STANDARD).to_bytes()
    loading = median(cpu_seconds(partial(Solution.from_bytes, STANDARD, stored)) for _ in range(9))
    report("Matrix product, 1000 × 1000", 1000 * median(yardstick), "ms")
    report("First rule set in a new process", 1000 * first, "ms")
    report("New rule set: Standard", 1000 * solves[STANDARD.stored], "ms", 150)
    report(f"New rule set: median of {len(solves)}", 1000 * median(solves.values()), "ms", 150)
    worst(solves, "New rule set: worst", 150)
    for name in (rules.name for rules in RELATIVES.values()):
        report(f"{name}, in Standard's times", games[name] / games[STANDARD.name], "×", 3)
    report("Hand with seen cards: median", 1000 * median(hands.values()), "ms", 2)
    worst(splits, "Pair with seen cards: worst", 50)
    worst(remnants, "Pair in a nearly empty shoe: worst", 50)
    report("Indices: Standard", 1000 * searches[STANDARD.stored], "ms", 2000)
    worst(searches, "Indices: worst", 2000)
    worst(walks, "A flat bettor's trip: worst", 300)
    worst(counters, "A counter's trip: worst", 1000)
    worst(spreads, "A best ramp and its trip: worst", 2000)
    report("Standard from its bytes", 1000 * loading, "ms")
    report("Peak memory of this process", peak_megabytes(), "MB", 200)
    report("Standard as bytes", len(stored) / 1e6, "MB")
    report("Standard in memory, with its chart", megabytes_held(STANDARD), "MB")
    report("The heaviest rules as bytes", len(solve(HEAVIEST).to_bytes()) / 1e6, "MB")
    report("The heaviest rules in memory", megabytes_held(HEAVIEST), "MB")
    report("A relative in memory", max(map(megabytes_held, RELATIVES.values())), "MB")


if __name__ == "__main__":
    main()
