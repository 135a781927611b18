"""What `upcard` makes of the static files."""

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command

PADDING = "/* Long enough to be worth compressing. */\n" * 20
FILES = {
    "img/nap.svg": "<svg/>",
    "css/components/card.css": '.card { mask: url("data:image/svg+xml,a//b"), url("#pip") }\n',
    "css/components/felt.css": (
        f'@import url("card.css");\n.felt {{ background: url("../../img/nap.svg") }}\n{PADDING}'
    ),
    "css/base.css": (
        '@import url("components/felt.css");\n@import url("components/card.css");\n.page {}\n'
    ),
}


@pytest.fixture
def collect(settings, tmp_path):
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [tmp_path / "static"]
    settings.STATIC_ROOT = tmp_path / "collected"
    settings.STORAGES = {"staticfiles": {"BACKEND": "config.storage.StaticFiles"}}

    def collected(files):
        for name, text in files.items():
            (tmp_path / "static" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "static" / name).write_text(text)
        call_command("collectstatic", interactive=False, verbosity=0, clear=True)
        return settings.STATIC_ROOT / staticfiles_storage.stored_name("css/base.css")

    settings.STATIC_ROOT.mkdir()
    return collected


def test_a_stylesheet_holds_each_of_its_imports_once_and_in_order(collect):
    lines = collect(FILES).read_text().replace(PADDING, "").splitlines()
    assert [line for line in lines if line] == [
        FILES["css/components/card.css"].strip(),
        f'.felt {{ background: url("../{staticfiles_storage.stored_name("img/nap.svg")}") }}',
        ".page {}",
    ]


def test_a_change_to_a_component_renames_the_stylesheets_that_use_it(collect):
    assert collect(FILES) != collect({"css/components/card.css": ".card {}\n"})


def test_only_what_visitors_load_is_compressed(collect, settings):
    sheet = collect(FILES)
    assert [file.stem for file in settings.STATIC_ROOT.rglob("*.br")] == [sheet.name]
