"""The rules that share the engine processes, on a clock of the test's own."""

from random import Random

import pytest

from kabe_server.workers.scheduling import LONG_SECONDS, SLOW_SECONDS, Caller, Scheduler, Ticket

WORKERS, SPARES = 2, 3


class Engine:
    """A pool whose tasks never end."""

    def __init__(self, spares=SPARES):
        self.scheduler = Scheduler(WORKERS, spares)
        self.size = WORKERS + spares
        self.tickets = []
        self.stopped = []

    @property
    def running(self):
        return [ticket for ticket in self.tickets if ticket.is_running]

    def ask(self, client, work="solve", times=1):
        for _ in range(times):
            self.tickets.append(Ticket(Caller(client, work)))
            self.hand_out()
        return self.tickets[-1]

    def hand_out(self):
        while ticket := self.scheduler.next_to_start(self.tickets, self.size - len(self.running)):
            ticket.is_running = True

    def wait(self, seconds):
        for _ in range(int(seconds / SLOW_SECONDS)):
            for ticket in self.running:
                ticket.seconds += SLOW_SECONDS
            for ticket in self.scheduler.without_place(self.tickets) & set(self.running):
                ticket.is_running = False
                self.stopped.append(ticket)
            self.hand_out()


@pytest.mark.parametrize("solves", [2, 20])
@pytest.mark.parametrize("seconds", [0, 1, 30])
def test_slow_solves_hold_up_neither_their_own_clients_hint_nor_anothers(solves, seconds):
    engine = Engine()
    engine.ask("a", times=solves)
    engine.wait(seconds)
    assert engine.ask("a", "hint").is_running
    assert engine.ask("b", "hint").is_running


def test_a_lone_clients_first_solves_are_never_stopped_and_the_rest_only_once():
    engine = Engine()
    engine.ask("a", times=20)
    engine.wait(60)
    assert engine.running == engine.tickets[:WORKERS]
    assert sorted(map(engine.tickets.index, engine.stopped)) == list(range(WORKERS, 20))


def test_a_new_solve_is_tried_before_its_clients_others_once_one_has_proved_slow():
    engine = Engine()
    engine.ask("a", times=20)
    engine.wait(1)
    newest = engine.ask("a")
    engine.wait(SLOW_SECONDS)
    assert newest.is_running


def test_slow_places_go_round_the_clients():
    engine = Engine()
    engine.ask("a", times=2)
    engine.wait(2)
    for client in "bc":
        engine.ask(client)
        engine.wait(2)
    engine.wait(60)
    assert [ticket.caller.client for ticket in engine.running] == list("abc")


def test_a_long_task_gives_way_to_a_newcomers_when_every_client_has_one_place():
    engine = Engine()
    for client in "abc":
        engine.ask(client)
    engine.wait(LONG_SECONDS)
    scan = engine.ask("d", "scan")
    engine.wait(LONG_SECONDS - 1)
    assert scan.is_running
    assert scan not in engine.stopped


def test_without_spares_tasks_run_to_their_end():
    engine = Engine(spares=0)
    for client in "aabc":
        engine.ask(client)
    engine.wait(60)
    assert (engine.running, engine.stopped) == (engine.tickets[:WORKERS], [])


@pytest.mark.parametrize("seed", range(20))
def test_whatever_one_client_sends_another_starts_at_once(seed):
    random, engine = Random(seed), Engine()
    for _ in range(30):
        engine.ask("a", random.choice(["solve", "hint", "explain", "grade", "scan"]), random.randint(1, 2))
        engine.wait(random.choice([0, 0, 0.5, 3]))
        engine.tickets.remove(random.choice(engine.tickets))
        engine.hand_out()
        newcomer = engine.ask("b", "hint")
        assert newcomer.is_running
        engine.tickets.remove(newcomer)
