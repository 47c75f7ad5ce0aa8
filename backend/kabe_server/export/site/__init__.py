"""The page as a set of static files, for the server or for any other host."""

from kabe_server.export.site.build import build_site

__all__ = ["build_site"]
