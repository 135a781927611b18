"""What the settings take from the environment and keep in the data folder."""

import os
import secrets
import tempfile
from email.utils import parseaddr
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url
import idna
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

MAIL_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}

# Every variable that has been asked for, set or not, so that a misspelt one can be pointed out.
NAMES_READ: set[str] = set()


class MailServer(NamedTuple):
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""
    starttls: bool = False
    tls: bool = False


def text(name: str, default: str = "") -> str:
    NAMES_READ.add(name)
    return os.environ.get(name, "").strip() or default


def switch(name: str) -> bool:
    word = text(name, "no").lower()
    if word not in ("1", "yes", "true", "on", "0", "no", "false", "off"):
        raise ImproperlyConfigured(f"{name} must be yes or no, not {word!r}.")
    return word in ("1", "yes", "true", "on")


def count(name: str, default: int, least: int = 0) -> int:
    word = text(name, str(default))
    if not (word.isascii() and word.isdigit() and len(word) < 10 and int(word) >= least):
        raise ImproperlyConfigured(
            f"{name} must be a whole number from {least} to 999999999, not {word[:40]!r}."
        )
    return int(word)


def site_url() -> str:
    """The site's origin, spelt as browsers send it."""
    if not (url := text("UPCARD_URL")):
        return ""
    parts = _split(url)
    if not parts or parts.scheme not in ("http", "https") or "@" in parts.netloc:
        raise ImproperlyConfigured("UPCARD_URL must look like https://cards.example.org.")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise ImproperlyConfigured("UPCARD_URL must end after the host: Upcard is served at /.")
    usual_port = ":443" if parts.scheme == "https" else ":80"
    host = parts.netloc.lower().removesuffix(usual_port)
    if not host.isascii():
        name, colon, port = parts.netloc.removesuffix(usual_port).partition(":")
        try:
            host = idna.encode(name, uts46=True).decode() + colon + port
        except idna.IDNAError as error:
            raise ImproperlyConfigured(f"UPCARD_URL has a name that no host can: {error}") from None
    return f"{parts.scheme}://{host}"


def database(folder: Path) -> dict[str, Any]:
    if not (url := text("DATABASE_URL")):
        return _sqlite(folder / "upcard.sqlite3")
    # No message quotes the address, as it may hold a password.
    try:
        parsed = dict(dj_database_url.parse(url))
    except ValueError:
        parsed = {}
    engine, name = str(parsed.get("ENGINE")), str(parsed.get("NAME"))
    if engine.endswith(".sqlite3") and name != ":memory:":
        return _sqlite(Path(name))
    # An @ in the name is the end of a password that had a / in it.
    if not engine.endswith(".postgresql") or not name or "@" in name:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name or sqlite:////path, "
            "with any / ? # @ in the password percent-encoded."
        )
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, but psycopg is missing: "
            "install Upcard again with its extra, as in pip install '.[postgres]'."
        )
    return parsed


def mail_server(site: str) -> MailServer:
    if not (url := text("UPCARD_MAIL_URL")):
        return MailServer()
    parts = _split(url)
    if not parts or parts.scheme not in MAIL_PORTS or parts.path.strip("/") or parts.query:
        raise ImproperlyConfigured(
            "UPCARD_MAIL_URL must look like smtp://host:25, smtp+starttls://user:password@host "
            "or smtps://user:password@host, with any / ? # in the password percent-encoded."
        )
    if not site:
        raise ImproperlyConfigured("UPCARD_MAIL_URL needs UPCARD_URL too, for the links in mail.")
    return MailServer(
        parts.hostname or "",
        parts.port or MAIL_PORTS[parts.scheme],
        unquote(parts.username or ""),
        unquote(parts.password or ""),
        starttls=parts.scheme == "smtp+starttls",
        tls=parts.scheme == "smtps",
    )


def mail_sender(host: str) -> str:
    sender = text("UPCARD_MAIL_FROM")
    if sender and not (sender.isprintable() and all(parseaddr(sender)[1].partition("@"))):
        raise ImproperlyConfigured(f"UPCARD_MAIL_FROM must be an e-mail address, not {sender!r}.")
    return sender or f"Upcard <upcard@{host}>"


def assets_folder() -> Path:
    """A wheel carries templates/ and static/ inside this package; a checkout has them beside it."""
    package = Path(__file__).resolve().parent
    return package if (package / "templates").is_dir() else package.parent


def data_folder() -> Path:
    named = text("UPCARD_DATA")
    try:
        folder = Path(named).expanduser().resolve() if named else user_data_path("upcard", False)
    except RuntimeError as error:
        raise ImproperlyConfigured(f"UPCARD_DATA must name a folder: {error}") from None
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be written: {error.strerror}. "
            "Name another in UPCARD_DATA."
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
            f"The secret key cannot be kept in {file}: {error.strerror}."
        ) from None


def _sqlite(file: Path) -> dict[str, Any]:
    # SQLite would open it all the same, and refuse the first move.
    if os.access(file, os.F_OK) and not os.access(file, os.W_OK):
        raise ImproperlyConfigured(f"The database {file} cannot be written by this user.")
    return {"ENGINE": "config.sqlite3", "NAME": file}


def _split(url: str) -> SplitResult | None:
    try:
        parts = urlsplit(url)
        return parts if parts.hostname and parts.port != 0 else None
    except ValueError:
        return None
