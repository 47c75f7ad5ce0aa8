import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest

from kabe_engine.kinds.registry import engine_of
from kabe_rules import KINDS, BadBoard, read
from kabe_rules.text.message import Message
from kabe_server.errors import Busy, Unavailable
from kabe_server.workers import engine, process
from kabe_server.workers.pool import EnginePool
from kabe_server.workers.scheduling import Caller
from tests.live_server import PATIENCE, wait_for
from tests.server.causes import raises_message
from tests.server.workers import tasks


@pytest.fixture(scope="module")
def shared_pool():
    with EnginePool(1, memory_mb=200, max_waiting=6) as pool:
        yield pool


@pytest.fixture
def pool(shared_pool):
    shared_pool.run(tasks.own_pid)  # warm, whatever the last test did to it
    return shared_pool


def exists(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def hold(pool, threads):
    """Keep the process busy until the event that this gives is set."""
    release = threading.Event()
    threads.submit(pool.run, tasks.report_and_hang, watch=lambda _: not release.is_set())
    wait_for(lambda: pool.busy == 1, "the process to be taken")
    return release


def test_a_process_serves_one_task_after_another(pool):
    first, second = pool.run(tasks.own_pid), pool.run(tasks.own_pid)
    assert first.finished
    assert first == second
    assert first.result != os.getpid()


def test_a_task_that_ignores_its_deadline_is_killed_and_its_last_report_survives(pool):
    for time_limit in (0.1, 1, 10, PATIENCE):  # until the machine is quick enough to make the report
        pid = pool.run(tasks.own_pid).result
        outcome = pool.run(tasks.report_and_hang, time_limit=time_limit)
        if isinstance(outcome.result, int):
            break
    assert (outcome.result, outcome.finished) == (pid, False)
    assert pool.run(tasks.own_pid).result != pid
    assert not exists(pid)


def test_a_task_that_stops_by_itself_keeps_its_process(pool, monkeypatch):
    monkeypatch.setattr(process, "GRACE_SECONDS", 60)
    outcome = pool.run(tasks.stop_in_time, time_limit=0.3)
    assert outcome.finished
    assert pool.run(tasks.own_pid).result == outcome.result


def test_time_that_runs_out_just_as_the_task_starts_is_no_fault_of_the_caller():
    with EnginePool(1, counts_waiting=False) as pool:
        assert pool.run(tasks.echo, 7, time_limit=1e-12).result in (7, None)


def test_a_watcher_sees_reports_and_can_call_the_work_off(pool):
    outcome = pool.run(tasks.report_and_hang, watch=lambda latest: not isinstance(latest, int))
    assert not outcome.finished
    wait_for(lambda: not exists(outcome.result), "the kill")


def test_bad_input_comes_back_as_its_own_error_with_its_message(pool):
    with raises_message(BadBoard, "cli.input.bad-board", cause=Message("reading.long-line", most=7)):
        pool.run(tasks.refuse)


@pytest.mark.parametrize(
    ("task", "cause", "arguments"),
    [
        (tasks.fail, "workers.task-failed", {}),
        (tasks.segfault, "workers.died", {}),
        (tasks.hoard, "workers.out-of-memory", {"cap": 200}),
    ],
)
def test_a_fault_fails_one_call_with_its_cause(pool, task, cause, arguments):
    if task is tasks.hoard and sys.platform != "linux":
        pytest.skip("only Linux enforces the memory cap")
    with raises_message(Unavailable, cause, **arguments):
        pool.run(task)
    assert pool.run(tasks.echo, 7).result == 7


def test_an_idle_process_that_is_killed_is_replaced(pool):
    started = pool.started
    os.kill(pool.run(tasks.own_pid).result, signal.SIGKILL)
    wait_for(lambda: pool.started > started, "a new process")
    assert pool.run(tasks.echo, 7).result == 7


def test_the_queue_is_bounded_and_served_in_order(pool):
    with ThreadPoolExecutor(4) as threads:
        release = hold(pool, threads)
        calls = []
        for place in range(1, 4):
            calls.append(threads.submit(pool.run, tasks.now))
            wait_for(lambda place=place: pool.waiting == place, "a place in the queue")
        with pytest.raises(Busy):
            pool.run(tasks.own_pid)
        release.set()
        times = [call.result().result for call in calls]
    assert times == sorted(times)


def test_waiting_counts_against_the_limit_and_can_be_called_off(pool):
    puzzle = read("2x2:4c")
    with ThreadPoolExecutor(1) as threads:
        release = hold(pool, threads)
        results = [
            call(pool, puzzle, time_limit=0.01)
            for call in (engine.solve, engine.hint, engine.explain, engine.grade)
        ]
        dropped = pool.run(tasks.own_pid, watch=lambda _: False)
        waiting = pool.waiting
        release.set()
    assert [result.status for result in results] == ["timeout"] * 4
    assert results[0].seconds >= 0.01
    assert (dropped.result, waiting) == (None, 0)


def test_a_caller_with_no_place_left_leaves_places_for_other_work_and_other_clients(pool):
    with ThreadPoolExecutor(4) as threads:
        release = hold(pool, threads)
        for _ in range(3):
            threads.submit(pool.run, tasks.now, caller=Caller("a", "solve"))
        wait_for(lambda: pool.waiting == 3, "a queue")
        try:
            with pytest.raises(Busy):
                pool.check_capacity(Caller("a", "solve"))
            pool.check_capacity(Caller("a", "hint"))
            pool.check_capacity(Caller("b", "solve"))
        finally:
            release.set()


def test_of_two_slow_tasks_that_began_together_one_gives_way_and_starts_again_later():
    enough = threading.Event()

    def run():
        def watch(latest):
            return not (enough.is_set() and isinstance(latest, int))

        return pool.run(tasks.report_and_hang, watch=watch, caller=Caller("a", "solve"))

    with ThreadPoolExecutor(2) as threads, EnginePool(1, spares=3) as pool:
        wait_for(lambda: pool.started == 4, "every process")
        calls = [threads.submit(run) for _ in range(2)]
        wait_for(lambda: pool.started == 5, "a task to give way")
        wait_for(lambda: (pool.busy, pool.waiting) == (1, 1), "it to join the queue")
        assert pool.run(tasks.echo, 7, caller=Caller("a", "hint")).result == 7
        enough.set()
        assert len({call.result().result for call in calls}) == 2
        assert pool.waiting == 0
        wait_for(lambda: pool.started == 7, "both tries of the second task, and the first, to be killed")


def test_a_client_whose_task_was_killed_cannot_take_the_last_process_before_that_one_is_replaced(monkeypatch):
    may_start = threading.Event()
    with EnginePool(1, spares=1) as pool:
        wait_for(lambda: pool.started == 2, "every process")
        monkeypatch.setattr(
            "kabe_server.workers.pool.EngineProcess",
            lambda *limits: may_start.wait(PATIENCE) and process.EngineProcess(*limits),
        )
        try:
            pool.run(tasks.report_and_hang, watch=lambda _: False, caller=Caller("a"))
            assert pool.run(tasks.echo, 7, watch=lambda _: False, caller=Caller("a")).result is None
            assert pool.run(tasks.echo, 7, caller=Caller("b")).result == 7
        finally:
            may_start.set()
        assert pool.run(tasks.echo, 7, caller=Caller("a")).result == 7
        assert pool._replacing == []


def test_a_puzzle_travels_without_its_tables(pool):
    puzzle = read("3x2:2e")
    returned = pool.run(tasks.echo, puzzle).result
    assert returned == puzzle
    assert returned.grid is puzzle.grid


def test_closing_ends_the_calls_under_way_and_every_process():
    with ThreadPoolExecutor(2) as threads, EnginePool(1) as pool:
        pid = pool.run(tasks.own_pid).result
        calls = [threads.submit(pool.run, tasks.report_and_hang) for _ in range(2)]
        wait_for(lambda: pool.waiting == 1, "both calls")
    assert [type(call.exception()) for call in calls] == [Unavailable] * 2
    assert not exists(pid)


def test_processes_that_cannot_start_fail_calls_instead_of_hanging_them():
    with EnginePool(1, warm_up=tasks.segfault) as pool:
        with raises_message(Unavailable, "workers.none-running"):
            pool.run(tasks.own_pid)
        assert pool.broken


@pytest.mark.parametrize("part", get_args(engine.EnginePart))
def test_the_engine_has_each_part_that_is_warmed_up(part):
    """Warming up hides errors, so a wrong name would only make the first task slow."""
    assert all(getattr(engine_of(kind), part) for kind in KINDS)


def test_the_pool_needs_no_web_or_database_library():
    code = (
        "import sys, kabe_server.workers.engine; sys.exit(bool({'flask', 'sqlalchemy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
