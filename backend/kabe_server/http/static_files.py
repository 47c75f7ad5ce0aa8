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


class File:
    def __init__(self, name: str, content: bytes) -> None:
        self._content = content
        self._packed = gzip.compress(content, compresslevel=6, mtime=0)
        self._tag = hashlib.sha256(content).hexdigest()[:16]
        self._media_type = _media_types.guess_type(name)[0] or "application/octet-stream"
        self._caching = (
            "public, max-age=31536000, immutable" if name.startswith(HASHED_FOLDER) else "no-cache"
        )

    def reply(self) -> Response:
        packed = len(self._packed) < len(self._content) and takes_gzip()
        reply = Response(self._packed if packed else self._content, mimetype=self._media_type)
        if packed:
            reply.content_encoding = "gzip"
        reply.headers["Cache-Control"] = self._caching
        reply.vary.add("Accept-Encoding")
        reply.set_etag(self._tag, weak=True)
        reply.make_conditional(request)
        return reply


class Folder:
    """Built when first needed. Only requests for its files wait for that."""

    def __init__(self, build: Callable[[], Mapping[str, bytes]]) -> None:
        self._build = build
        self._lock = threading.Lock()
        self._files: dict[str, File] | None = None

    def load(self) -> dict[str, File]:
        with self._lock:
            if self._files is None:
                self._files = {name: File(name, content) for name, content in self._build().items()}
            return self._files

    def reply(self, name: str) -> Response:
        return (self.load().get(name) or abort(404)).reply()
