"""Static files, held in memory and compressed once."""

import gzip
import hashlib
import mimetypes
import threading
from collections.abc import Callable, Mapping

from flask import Response, abort, request

from kabe_server.http.middleware.headers import takes_gzip

HASHED_FOLDER = "assets/"
"""Its files have their content's hash in their names, so they never change."""

_media_types = mimetypes.MimeTypes()  # Python's own table: the system's differs between machines
_media_types.add_type("text/javascript", ".js")


class StaticFile:
    """One file with its compressed form, its ETag and how long it may be cached."""

    def __init__(self, name: str, content: bytes) -> None:
        self._content = content
        self._compressed = gzip.compress(content, compresslevel=6, mtime=0)
        self._tag = hashlib.sha256(content).hexdigest()[:16]
        self._media_type = _media_types.guess_type(name)[0] or "application/octet-stream"
        self._caching = (
            "public, max-age=31536000, immutable" if name.startswith(HASHED_FOLDER) else "no-cache"
        )

    def reply(self) -> Response:
        compressed = len(self._compressed) < len(self._content) and takes_gzip()
        reply = Response(self._compressed if compressed else self._content, mimetype=self._media_type)
        if compressed:
            reply.content_encoding = "gzip"
        reply.headers["Cache-Control"] = self._caching
        reply.vary.add("Accept-Encoding")
        reply.set_etag(self._tag, weak=True)
        reply.make_conditional(request)
        return reply


class StaticFolder:
    """Files that are built when first needed. Only requests for these files wait for that."""

    def __init__(self, build: Callable[[], Mapping[str, bytes]]) -> None:
        self._build = build
        self._lock = threading.Lock()
        self._files: dict[str, StaticFile] | None = None

    def load(self) -> dict[str, StaticFile]:
        """Build the files, unless that is done."""
        with self._lock:
            if self._files is None:
                self._files = {name: StaticFile(name, content) for name, content in self._build().items()}
            return self._files

    def reply(self, name: str) -> Response:
        return (self.load().get(name) or abort(404)).reply()
