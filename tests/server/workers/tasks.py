"""Tasks for the pool's tests. Engine processes import this, so it imports little."""

import os
import signal
import time

from kabe_rules import BadBoard


def own_pid(report, deadline):
    report(os.getpid())


def echo(report, deadline, value):
    report(value)


def report_and_hang(report, deadline):
    report("early")
    report(os.getpid())
    time.sleep(3600)


def stop_in_time(report, deadline):
    report(os.getpid())
    time.sleep(deadline.remaining + 0.001)
    deadline.check()


def refuse(report, deadline):
    raise BadBoard("no such board")


def fail(report, deadline):
    raise ZeroDivisionError


def segfault(report, deadline):
    os.kill(os.getpid(), signal.SIGSEGV)


def hoard(report, deadline):
    report(len(bytearray(400 * 1024 * 1024)))


def now(report, deadline):
    report(time.monotonic())
