"""With this folder on PYTHONPATH, a Python and its children lack what Python's manual marks as Unix only."""

# These choose their implementation by the system's name as they are imported, so they must come first.
import asyncio  # noqa: F401
import importlib
import multiprocessing.connection
import os
import subprocess
import sys

MODULES = "fcntl grp gunicorn posix pty pwd readline resource syslog termios tty"
NAMES = {
    "os": """fork forkpty register_at_fork nice getpriority setpriority setsid getpgid setpgid killpg getuid
        geteuid getgid getegid chown fchmod mkfifo pipe2 sched_getaffinity sysconf uname wait wait3 wait4
        getloadavg statvfs pread pwrite set_blocking get_blocking O_NONBLOCK O_CLOEXEC""",
    "signal": """SIGHUP SIGKILL SIGQUIT SIGALRM SIGPIPE SIGCHLD SIGUSR1 SIGUSR2 SIGSTOP SIGCONT SIGWINCH
        SIG_BLOCK SIG_UNBLOCK SIG_SETMASK pthread_sigmask pthread_kill alarm setitimer pause sigwait""",
    "select": "poll epoll",
    "socket": "AF_UNIX",
    "time": "tzset clock_gettime",
}


class Popen(subprocess.Popen):
    def __init__(self, *arguments, pass_fds=(), preexec_fn=None, **options):
        assert not pass_fds
        assert not preexec_fn
        super().__init__(*arguments, **options)

    def kill(self):
        self.send_signal(9)


subprocess.Popen = Popen
multiprocessing.connection.wait = None
sys.modules.update(dict.fromkeys(MODULES.split()))
for module, names in NAMES.items():
    for name in names.split():
        vars(importlib.import_module(module)).pop(name, None)
assert not hasattr(os, "fork")
