"""The settings of a site. Each comes from the environment variable KABE_ plus its name."""

import contextlib
import math
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from kabe_rules import KabeError
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_server import branding
from kabe_server.branding import Branding

MAX_BODY_BYTES = 1024 * 1024
MAX_PICTURE_BYTES = 15 * 1024 * 1024
MAX_WAITING = 64
"""How many requests may wait for an engine process. One client may have half, which fits a classroom."""
BROKER_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 1}
"""These limit a request's calls to Redis, so that losing Redis delays nobody for long."""
ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?", re.ASCII | re.IGNORECASE)


class BadSetting(KabeError):
    """An environment variable has a value that makes no sense."""


def core_count() -> int:
    """Count the cores that this process may use, which may be fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _whole(least: int) -> Callable[[str], int]:
    """Make a reader of whole numbers from `least` up."""

    def read(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 100 and least <= int(text) < 10**9):
            raise BadSetting(Message("setting.rule.whole", least=least))
        return int(text)

    return read


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise BadSetting(Message("setting.rule.seconds"))
    return seconds


def _rate(text: str) -> str | None:
    """Read a rate limit in flask-limiter's notation. None means that there is no limit."""
    from limits import parse_many

    if text.lower() == "off":
        return None
    rate = f"{text}/minute" if text.isdigit() else text
    try:
        if all(limit.amount > 0 for limit in parse_many(rate)):
            return rate
    except ValueError:
        pass
    raise BadSetting(Message("setting.rule.rate"))


def _url(*schemes: str) -> Callable[[str], str]:
    """Make a reader of URLs that have one of these schemes."""

    def read(text: str) -> str:
        with contextlib.suppress(ValueError):  # from a port that is no number
            parts = urlsplit(text)
            if text.partition("://")[0] in schemes and parts.port != 0:
                return text
        raise BadSetting(Message("setting.rule.url", starts=[f"{name}://" for name in schemes]))

    return read


def _database_url(text: str) -> str:
    if not text.startswith("sqlite"):
        return _url("postgresql", "postgres", "postgresql+psycopg")(text)
    if not re.fullmatch(r"sqlite:///[^?]+", text) or text.endswith(":memory:"):
        raise BadSetting(Message("setting.rule.database"))
    return text


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.rstrip("/") for origin in text.replace(",", " ").split())
    if not origins or not all(ORIGIN.fullmatch(origin) for origin in origins):
        raise BadSetting(Message("setting.rule.origins"))
    return origins


def _public_url(text: str) -> str:
    if not re.fullmatch(rf"(?=https?://)(?:{ORIGIN.pattern})(/[\w.~%-]*)*", text, ORIGIN.flags):
        raise BadSetting(Message("setting.rule.public-url"))
    return text.rstrip("/")


def _frame_origins(text: str) -> tuple[str, ...]:
    """Read origins as a content policy takes them. One such as https://*.example.org covers subdomains."""
    if text.lower() == "none":
        return ()
    _origins(text.replace("://*.", "://"))
    return tuple(origin.rstrip("/") for origin in text.replace(",", " ").split())


def _refusal(variable: str, rule: Message | str, text: str | None) -> BadSetting:
    """Say which rule the variable breaks. `text` is None where it may hold a password."""
    if text is None:
        return BadSetting(Message("setting.bad-secret", variable=variable, rule=rule))
    return BadSetting(Message("setting.bad", variable=variable, rule=rule, value=quoted(text)))


def _setting(default: Any, read: Callable[[str], Any], *, secret: bool = False) -> Any:
    """Declare a setting with the function that reads it. A `secret` value is never shown."""
    return field(default=default, repr=not secret, metadata={"read": read})


@dataclass(frozen=True)
class Settings:
    """A site's settings. docs/owner/settings.md says what each one does."""

    data_dir: Path = _setting(Path("kabe-data"), Path)  # noqa: RUF009
    database_url: str | None = _setting(None, _database_url, secret=True)
    broker_url: str | None = _setting(None, _url("redis", "rediss"), secret=True)
    kept_solves: int = _setting(250_000, _whole(1000))
    workers: int = _setting(core_count(), _whole(1))
    spare_workers: int = _setting(3, _whole(0))
    worker_memory_mb: int = _setting(1024, _whole(64))
    time_limit: float = _setting(10.0, _seconds)
    max_time_limit: float = _setting(60.0, _seconds)
    job_time_limit: float = _setting(600.0, _seconds)
    max_jobs: int = _setting(32, _whole(1))
    daily_ahead: int = _setting(7, _whole(0))
    rate_limit: str | None = _setting("600/minute", _rate)
    trusted_proxies: int = _setting(0, _whole(0))
    cors_origins: tuple[str, ...] = _setting(("*",), _origins)
    embed_origins: tuple[str, ...] = _setting(("*",), _frame_origins)
    public_url: str | None = _setting(None, _public_url)
    site_name: str = _setting(Branding().site_name, branding.read_name)
    logo: branding.Logo | None = _setting(None, branding.read_logo)  # noqa: RUF009
    accent: branding.Accent | None = _setting(None, branding.read_accent)  # noqa: RUF009
    about: str = _setting("", branding.read_about)
    footer_links: tuple[branding.Link, ...] = _setting((), branding.read_links)

    @property
    def branding(self) -> Branding:
        return Branding(self.site_name, self.logo, self.accent, self.about, self.footer_links)

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        """Read the settings, or raise BadSetting. An empty variable counts as unset."""
        values = {}
        for setting in fields(cls):
            variable = f"KABE_{setting.name.upper()}"
            if text := environment.get(variable, "").strip():
                try:
                    values[setting.name] = setting.metadata["read"](text)
                except KabeError as error:
                    raise _refusal(variable, error.cause, text if setting.repr else None) from None
        settings = cls(**values)
        # Only a limit that was set is refused. The default is simply capped by a lower maximum.
        if "time_limit" in values and settings.time_limit > settings.max_time_limit:
            most, value = f"{settings.max_time_limit:g}", f"{settings.time_limit:g}"
            raise BadSetting(Message("setting.above-maximum", most=most, value=value))
        return settings
