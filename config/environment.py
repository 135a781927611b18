"""What the settings take from the environment and keep in the data folder."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str) -> bool:
    word = text(name, "no").lower()
    if word not in ("1", "yes", "true", "on", "0", "no", "false", "off"):
        raise ImproperlyConfigured(f"{name} must be yes or no, not {word!r}.")
    return word in ("1", "yes", "true", "on")


def count(name: str, default: int) -> int:
    word = text(name, str(default))
    if not (word.isascii() and word.isdigit()):
        raise ImproperlyConfigured(f"{name} must be a whole number, not {word!r}.")
    return int(word)


def data_folder() -> Path:
    named = text("UPCARD_DATA")
    folder = Path(named).expanduser().resolve() if named else user_data_path("upcard", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be made: {error.strerror}."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    """The key from the environment, or else one made once and kept in the data folder."""
    if key := text("UPCARD_SECRET_KEY"):
        return key
    file = folder / "secret-key"
    try:
        with FileLock(folder / "secret-key.lock"):
            if not file.exists() or not file.read_text().strip():
                file.touch(mode=0o600)
                file.write_text(secrets.token_urlsafe(50) + "\n")
            return file.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be written: {error.strerror}."
        ) from None
