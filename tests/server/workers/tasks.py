"""Tasks for the pool's tests. Engine processes import this, so it imports little."""

import os
import signal
import time

from kabe_rules import BadBoard
from kabe_rules.text.message import Message


def own_pid(publish, deadline):
    publish(os.getpid())


def echo(publish, deadline, value):
    publish(value)


def report_and_hang(publish, deadline):
    publish("early")
    publish(os.getpid())
    time.sleep(3600)


def stop_in_time(publish, deadline):
    publish(os.getpid())
    time.sleep(deadline.remaining + 0.001)
    deadline.check()


def refuse(publish, deadline):
    raise BadBoard(Message("cli.input.bad-board", cause=Message("reading.long-line", most=7)))


def fail(publish, deadline):
    raise ZeroDivisionError


def segfault(publish, deadline):
    os.kill(os.getpid(), signal.SIGSEGV)


def hoard(publish, deadline):
    publish(len(bytearray(400 * 1024 * 1024)))


def now(publish, deadline):
    publish(time.monotonic())
