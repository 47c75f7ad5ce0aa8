"""`kabe site`: write the page for a static host."""

from pathlib import Path
from urllib.parse import urlsplit

import click

from kabe_rules.text.message import Message
from kabe_rules.text.words import printable
from kabe_server.cli.input.site_settings import read_settings
from kabe_server.cli.output.terminal import say
from kabe_server.export.site import build_site

OUR_PAGE = b'src="assets/brython.'
"""Every version of our page holds these bytes, and another site's page is unlikely to."""


def _api_url(_context: click.Context, _option: click.Parameter, url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    is_absolute = parts.scheme in ("http", "https") and parts.hostname
    is_path = url.startswith("/") and not parts.netloc
    if url and (not (is_absolute or is_path) or "?" in url or "#" in url):
        raise click.BadParameter(Message("cli.site.bad-address").render())
    return url


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--api",
    default="",
    metavar="URL",
    callback=_api_url,
    help="Where the API is served.  [default: beside the page]",
)
def command(folder: Path, api: str) -> None:
    """Write the page to DIR, for any static host and any path. The settings give its name and look."""
    site = build_site(api, branding=read_settings().branding)
    try:
        _refuse_foreign_files(folder, list(site))
        # Assets come first and old ones stay, so a folder that is being served works throughout.
        for name, content in site.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    except OSError as error:
        cause = Message("cli.cannot-write", file=error.filename, reason=error.strerror)
        raise click.BadParameter(cause.render(), param_hint="DIR") from None
    say(Message("cli.site.written", count=len(site), folder=printable(str(folder))))


def _refuse_foreign_files(folder: Path, names: list[str]) -> None:
    """Refuse to overwrite a file in a folder that holds some other site."""
    page = folder / "index.html"
    if page.exists() and OUR_PAGE in page.read_bytes():
        return
    for name in names:
        if not name.startswith("assets/") and (folder / name).exists():
            raise click.BadParameter(Message("cli.site.foreign-file", name=name).render(), param_hint="DIR")
