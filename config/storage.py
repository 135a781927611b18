"""How `upcard` collects the static files: stylesheets whole, names hashed, and compressed."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage

# A relative address, with or without the @import that makes a whole line of it.
_LINK = re.compile(r'(^@import )?url\("(?![a-z]+:|[/#])([^"]+)"\)(?(1);)', re.MULTILINE)


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        """Inlines each @import, which would cost a visitor a round trip before the page shows."""
        files = {name: Path(self.path(name)) for name in paths if name.endswith(".css")}
        sheets = {name: _inlined(file, file.parent, {file}) for name, file in files.items()}
        for name, sheet in sheets.items():
            files[name].write_text(sheet, "utf-8")
            paths[name] = (self, name)  # Django hashes the file that this names.
        return super().post_process(paths, **options)

    def compress_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Only what visitors load. The rest would add seconds to the first start."""
        ours = ("css/", "js/", "img/", "django_htmx/htmx-2.min")
        hashed = set(self.hashed_files.values())
        loaded = [path for path in paths if path in hashed and path.startswith(ours)]
        yield from super().compress_files([path for path in loaded if "/components/" not in path])


def _inlined(file: Path, served_from: Path, seen: set[Path]) -> str:
    def replacement(link: re.Match[str]) -> str:
        target = Path(os.path.normpath(file.parent / link[2]))
        if not link[1]:
            return f'url("{Path(os.path.relpath(target, served_from)).as_posix()}")'
        if target in seen:
            return ""
        seen.add(target)
        return _inlined(target, served_from, seen)

    return _LINK.sub(replacement, file.read_text("utf-8"))
