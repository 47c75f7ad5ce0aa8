"""Giving every reply its security headers and CORS, and compressing the large ones."""

import gzip
import re

from flask import Flask, Response, request
from flask_cors import CORS

from kabe_server.http.middleware.tracing import ID_HEADER
from kabe_server.settings import Settings

CONTENT_POLICY = (
    # Brython needs 'unsafe-eval', even when the page is precompiled.
    "default-src 'none'; script-src 'self' 'unsafe-eval'; connect-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; worker-src 'self'; base-uri 'none'; frame-ancestors 'none'; "
    "manifest-src 'self'; form-action 'none'"
)
SECURITY_HEADERS = {
    "Content-Security-Policy": CONTENT_POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
COMPRESS_FROM_BYTES = 8192


def install(app: Flask, settings: Settings) -> None:
    is_open = "*" in settings.cors_origins
    # flask-cors would take an IPv6 address, with its brackets, for a pattern.
    exact = [re.compile(rf"{re.escape(origin)}\Z", re.IGNORECASE) for origin in settings.cors_origins]
    CORS(
        app,
        origins="*" if is_open else exact,
        vary_header=False,  # it leaves this out unless the origin is allowed
        send_wildcard=True,
        expose_headers=["Location", "Retry-After", ID_HEADER],
        max_age=7200,
    )
    app.after_request(_finish)
    if not is_open:
        app.after_request(_vary_by_origin)


def takes_gzip() -> bool:
    return request.accept_encodings["gzip"] > 0


def framable(reply: Response, settings: Settings) -> Response:
    """Let the sites that the settings list show this reply in a frame."""
    if settings.embed_origins:
        allowed = f"frame-ancestors 'self' {' '.join(settings.embed_origins)}"
        reply.headers["Content-Security-Policy"] = CONTENT_POLICY.replace("frame-ancestors 'none'", allowed)
    return reply


def _vary_by_origin(reply: Response) -> Response:
    """Keep a cache from giving one origin the reply that was made for another, or for none."""
    reply.vary.add("Origin")
    return reply


def _finish(reply: Response) -> Response:
    given = set(reply.headers.keys(lower=True))
    reply.headers.extend([header for header in SECURITY_HEADERS.items() if header[0].lower() not in given])
    if "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]:
        reply.headers.add("X-Frame-Options", "DENY")
    if request.is_secure:
        reply.headers["Strict-Transport-Security"] = "max-age=31536000"
    if "cache-control" not in given:  # files have theirs, and are compressed once
        reply.headers.add("Cache-Control", "no-cache")
        if (reply.content_length or 0) >= COMPRESS_FROM_BYTES:
            reply.vary.add("Accept-Encoding")
            if takes_gzip():
                reply.set_data(gzip.compress(reply.get_data(), compresslevel=1))
                reply.content_encoding = "gzip"
    return reply
