"""The CPU time of a review, short and long, and of a drill. The rules are already solved."""

from statistics import median

from benchmarks.players import InProcess, Player
from benchmarks.stage import staged

SHORT, LONG, REPEATS = 20, 10_000, 15


def main():
    with staged() as database:
        from config.wsgi import application
        from game.advice.solution_cache import warm
        from game.engine.game_types import GameType
        from tests.coach.playing import careless, play_game

        warm()
        site = InProcess(application)

        def after_playing(rounds, seed):
            player = Player(site)
            player.ask("/play/")
            play_game(
                player.cookies["sessionid"], careless(seed), rounds, GameType.CHIPS, seed=seed
            )
            return player

        def cpu(player, path):
            before = site.cpu
            player.ask(path)
            return 1000 * (site.cpu - before)

        def usual(player, path):
            return median(cpu(player, path) for _ in range(REPEATS))

        print(f"The coach on {database.display_name}, one move in five made at random: ms of CPU")
        shorts = [after_playing(SHORT, seed) for seed in range(1, REPEATS + 1)]
        firsts = [cpu(player, "/review/") for player in shorts]
        print(f"  {SHORT} rounds, first opening: {median(firsts):.0f}, at most {max(firsts):.0f}")
        print(f"  {SHORT} rounds, again: {median(cpu(each, '/review/') for each in shorts):.0f}")
        long = after_playing(LONG, seed=0)
        grading = cpu(long, "/review/?all=1")
        while "Carry on grading" in long.page:
            grading += cpu(long, "/review/?all=1")
        print(f"  {LONG:,} rounds, first opening: {grading:,.0f}")
        print(f"  {LONG:,} rounds, again: {usual(long, '/review/?all=1'):.0f}")
        assert f"over {LONG:,} rounds" in long.page
        print(f"  The same as one sitting: {usual(long, '/review/'):.0f}")
        print(f"  Their next drill: {usual(long, '/practice/'):.0f}")
        print(f"  Their own chart: {usual(long, '/practice/chart/'):.0f}")


if __name__ == "__main__":
    main()
