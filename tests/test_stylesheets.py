"""The stylesheets' conventions: tokens, a file per component, and a sheet per page."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CSS = ROOT / "static" / "css"
TEMPLATES = ROOT / "templates"
TOKENS, BASE = CSS / "tokens.css", CSS / "base.css"
SHEETS = sorted(CSS.rglob("*.css"))

COLOUR = re.compile(
    r"#[0-9a-f]{3,8}\b|\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\(", re.IGNORECASE
)
COLOUR_NAME = re.compile(
    r"(?<![-\w])(?:black|white|gr[ae]y|silver|red|maroon|orange|yellow|gold|green|lime|olive|teal|aqua"
    r"|cyan|blue|navy|purple|fuchsia|magenta|pink|brown|beige|ivory)(?![-\w])"
)


def text_of(sheet):
    return re.sub(r"/\*.*?\*/", "", sheet.read_text(encoding="utf-8"), flags=re.DOTALL)


def colours_in(css):
    values = " ".join(re.findall(r":([^;{}]+)[;}]", css))
    return COLOUR.findall(values) + COLOUR_NAME.findall(values)


def imports_of(sheet):
    paths = re.findall(r'@import url\("(.+?)"\)', text_of(sheet))
    named = [(sheet.parent / path).resolve() for path in paths]
    return [each for imported in named for each in (imported, *imports_of(imported))]


def links():
    """Each template that links a stylesheet, with that sheet."""
    return [
        (template, CSS / name)
        for template in sorted(TEMPLATES.rglob("*.html"))
        for name in re.findall(
            r"""['"]css/([^'"]+\.css)['"]""", template.read_text(encoding="utf-8")
        )
    ]


def name_of(sheet):
    return sheet.relative_to(CSS).as_posix()


@pytest.mark.parametrize(
    "value", ["#fff", "0 1px #C9A24D55", "rgb(0 0 0 / 20%)", "oklch(60% .1 90)", "1px solid red"]
)
def test_a_colour_is_known_however_it_is_written(value):
    assert colours_in(f"a {{ border: {value}; }}")


def test_colours_are_written_only_in_the_tokens():
    assert [name_of(sheet) for sheet in SHEETS if colours_in(text_of(sheet))] == ["tokens.css"]


def test_every_variable_that_a_page_reads_is_defined_on_that_page():
    """One that is read with a fallback need only be set somewhere."""
    anywhere = set(re.findall(r"(--[\w-]+):", "".join(map(text_of, SHEETS))))
    undefined = {}
    for _, sheet in links():
        css = "".join(map(text_of, [*imports_of(BASE), BASE, *imports_of(sheet), sheet]))
        missing = set(re.findall(r"var\((--[\w-]+)\)", css)) - set(re.findall(r"(--[\w-]+):", css))
        missing |= set(re.findall(r"var\((--[\w-]+),", css)) - anywhere
        if missing:
            undefined[name_of(sheet)] = missing
    assert undefined == {}


def test_every_token_is_used():
    used = set(re.findall(r"var\((--[\w-]+)", "".join(map(text_of, SHEETS))))
    assert set(re.findall(r"(--[\w-]+):", text_of(TOKENS))) - used == set()


def test_every_import_and_image_is_a_file():
    missing = [
        (name_of(sheet), path)
        for sheet in SHEETS
        for path in re.findall(r"""url\(["']?([^"')]+)""", text_of(sheet))
        if not (sheet.parent / path).is_file()
    ]
    assert missing == []


def test_imports_come_before_rules():
    """A browser ignores one that comes later, though it would work once inlined."""
    assert [
        name_of(sheet) for sheet in SHEETS if "@import" in text_of(sheet).partition("{")[2]
    ] == []


def test_no_page_loads_a_component_twice():
    for sheet in set(SHEETS) - {BASE}:
        loaded = imports_of(BASE) + imports_of(sheet)
        assert len(loaded) == len(set(loaded)), name_of(sheet)


def test_every_sheet_is_linked_by_a_template_or_imported_by_one_that_is():
    linked = {sheet for _, sheet in links()}
    assert linked.union(*map(imports_of, linked)) == set(SHEETS)


def test_a_templates_sheet_has_its_name():
    for template, sheet in links():
        assert sheet in (BASE, CSS / template.relative_to(TEMPLATES).with_suffix(".css"))
