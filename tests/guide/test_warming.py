import pytest

from game.engine.rules import HOME, READY_MADE, STANDARD
from guide.chapters import CHAPTERS
from guide.figures import figure_cache
from guide.pages import chapter_text
from guide.warm_up import warm

solved = []


def decks(rules):
    solved.append(rules)
    return float(rules.decks)


def keep_in(settings, folder):
    figures = settings.CACHES["figures"] | {"LOCATION": folder}
    settings.CACHES = settings.CACHES | {"figures": figures}


@pytest.fixture
def restart(settings, tmp_path, monkeypatch):
    """Forgets what a new process would not know, and leaves the real figures as they were."""
    keep_in(settings, tmp_path)
    figure, kept = figure_cache.figure.__wrapped__, figure_cache._kept.__wrapped__

    def forget():
        monkeypatch.setattr(figure_cache, "figure", figure)
        monkeypatch.setattr(figure_cache, "_kept", kept)
        solved.clear()

    forget()
    return forget


def test_once_warm_no_reader_waits_for_a_solve(db):
    """Indices apart, which the counting chapter solves for its first reader and then shares."""
    warm()
    misses = figure_cache.figure.cache_info().misses
    for rules in READY_MADE.values():
        for chapter in CHAPTERS:
            chapter_text(chapter, rules)
    assert figure_cache.figure.cache_info().misses == misses


def test_figures_outlast_a_restart(restart):
    figure_cache.keep([(decks, STANDARD)])
    restart()
    assert (figure_cache.figure(decks, STANDARD), figure_cache.figure(decks, HOME)) == (6, 1)
    assert solved == [HOME]


def test_figures_of_other_code_are_not_used(restart, monkeypatch):
    figure_cache.keep([(decks, STANDARD)])
    restart()
    monkeypatch.setattr(figure_cache, "_edition", lambda: "the next release")
    figure_cache.figure(decks, STANDARD)
    assert solved == [STANDARD]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda d: d[:2], lambda d: d[:-8], lambda d: d[::-1], lambda d: bytes(len(d))],
)
def test_a_damaged_file_is_made_again(restart, tmp_path, damage):
    figure_cache.keep([(decks, STANDARD)])
    [file] = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    figure_cache.keep([(decks, STANDARD)])
    restart()
    assert (figure_cache.figure(decks, STANDARD), solved) == (6, [])


def test_a_folder_that_cannot_be_written_does_not_stop_the_start(restart, settings, tmp_path):
    (tmp_path / "a file").touch()
    keep_in(settings, tmp_path / "a file" / "figures")
    figure_cache.keep([(decks, STANDARD)])
    assert figure_cache.figure(decks, STANDARD) == 6
