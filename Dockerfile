# Node is here only to precompile the page. Both images are Debian 12, so its binary runs in the next.
FROM node:22-bookworm-slim AS node

# The full image has the C compiler that makes the solvers quicker.
FROM python:3.11-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/node
WORKDIR /src
COPY pyproject.toml hatch_build.py requirements.lock README.md LICENSE ./
COPY shared shared
COPY backend backend
COPY frontend frontend
RUN python -m venv /opt/kabe && /opt/kabe/bin/pip install --no-cache-dir -c requirements.lock ".[cluster,scan]"
# Building the page once fills its cache, and the test fails the build if Node compiled nothing.
RUN KABE_SITE_CACHE=/opt/kabe/site-cache /opt/kabe/bin/kabe site /tmp/site && test -d /opt/kabe/site-cache

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home kabe && install -d -o kabe /data
COPY --from=build /opt/kabe /opt/kabe
ENV PATH=/opt/kabe/bin:$PATH KABE_DATA_DIR=/data KABE_SITE_CACHE=/opt/kabe/site-cache
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
CMD ["kabe", "serve", "--host", "0.0.0.0"]
