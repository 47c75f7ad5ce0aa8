"""gunicorn's master process and its settings."""

import logging
import os
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from kabe_server.export.site.precompiling import stop_precompiling
from kabe_server.http.gunicorn.web_process import WebProcess
from kabe_server.settings import MAX_WAITING, Settings
from kabe_server.workers.lifetime import die_with_parent

FREE_THREADS = 16
"""Requests that wait can never hold this many of the threads, so the cheap routes always find one."""
MEMORY_DISK = "/dev/shm"


class RootLogger(Logger):  # type: ignore[misc]
    """Hands gunicorn's own log lines to our handler, so that they are JSON too."""

    def setup(self, cfg: Any) -> None:
        self.error_log.propagate = True
        self.error_log.setLevel(logging.INFO)


class Master(BaseApplication):  # type: ignore[misc]
    """Runs gunicorn from code, with one web process that has many threads."""

    def __init__(self, settings: Settings, address: str) -> None:
        self.settings = settings
        self._address = address
        self._services: Any = None
        super().__init__()

    def load_config(self) -> None:
        waiting = 2 * MAX_WAITING  # for the engine, and as many for a course
        options = {
            "bind": self._address,
            "workers": 1,
            "worker_class": WebProcess,
            "threads": self.settings.workers + self.settings.spare_workers + waiting + FREE_THREADS,
            "timeout": 120,
            "graceful_timeout": int(self.settings.max_time_limit) + 5,
            "control_socket_disable": True,
            # The heartbeat file must not depend on a disk that may be full or read-only.
            "worker_tmp_dir": MEMORY_DISK if os.access(MEMORY_DISK, os.W_OK) else None,
            "logger_class": RootLogger,
            "post_fork": lambda master, worker: die_with_parent(worker.ppid),
            "worker_int": lambda worker: self._close(),
            "worker_exit": lambda master, worker: self._close(),
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        """Start the services and the application.

        This runs in the web process, after the fork, since threads and connections do not survive one.
        """
        from kabe_server.http.app import create_app
        from kabe_server.services import WebServices

        self._services = WebServices(self.settings)
        self._services.start()
        return create_app(self._services, build_page=True)

    def _close(self) -> None:
        stop_precompiling()
        if self._services:
            self._services.close()
