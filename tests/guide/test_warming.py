import pytest

from game.engine.rules import HOME, READY_MADE, STANDARD
from guide.chapters import CHAPTERS
from guide.figures import costly
from guide.pages import chapter_text
from guide.warming import warm

solved = []


def decks(rules):
    solved.append(rules)
    return float(rules.decks)


@pytest.fixture
def restart(settings, tmp_path, monkeypatch):
    """Forgets what a new process would not know, and leaves the real figures as they were."""
    settings.DATA_FOLDER = tmp_path
    figure, kept = costly.figure.__wrapped__, costly._kept.__wrapped__

    def forget():
        monkeypatch.setattr(costly, "figure", figure)
        monkeypatch.setattr(costly, "_kept", kept)
        solved.clear()

    forget()
    return forget


def test_once_warm_no_reader_waits_for_a_solve():
    warm()
    misses = costly.figure.cache_info().misses
    for rules in READY_MADE.values():
        for chapter in CHAPTERS:
            chapter_text(chapter, rules)
    assert costly.figure.cache_info().misses == misses


def test_figures_outlast_a_restart(restart):
    costly.keep([(decks, STANDARD)])
    restart()
    assert (costly.figure(decks, STANDARD), costly.figure(decks, HOME)) == (6, 1)
    assert solved == [HOME]


def test_figures_of_other_code_are_not_used(restart, monkeypatch):
    costly.keep([(decks, STANDARD)])
    restart()
    monkeypatch.setattr(costly, "_edition", lambda: "the next release")
    costly.figure(decks, STANDARD)
    assert solved == [STANDARD]


@pytest.mark.parametrize("damage", [b"", b'{"half": 0.', b"[1]", b'{"a": null}', b"\xff\xfe\0"])
def test_a_damaged_file_is_made_again(restart, tmp_path, damage):
    (tmp_path / "guide-figures.json").write_bytes(damage)
    costly.keep([(decks, STANDARD)])
    restart()
    assert (costly.figure(decks, STANDARD), solved) == (6, [])


def test_a_folder_that_cannot_be_written_does_not_stop_the_start(restart, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path / "gone"
    costly.keep([(decks, STANDARD)])
    assert costly.figure(decks, STANDARD) == 6
