"""The "New puzzle" dialog."""

from __future__ import annotations

from browser import aio

from kabe_rules import read
from kabe_rules.model.errors import BadField
from kabe_web import router as navigation
from kabe_web.features.new_puzzle.puzzle_spec import in_plain_words, job_words, remembered, side
from kabe_web.model.session import Session
from kabe_web.platform import api, dom, storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App

SIDES = ("width", "height")
PROMISE = "It will have just one solution, which can be reached by reasoning alone."
POLL_SECONDS = 0.4
MOST_FAILED_POLLS = 25
"""A job outlives a restart of the server, or a tunnel, so a few silent seconds do not end the wait."""

_order: dict[str, Any] = {}
_attempt = 0
"""Counts orders and cancellations. A job is wanted only while this is what it was at its start."""


def open_dialog(app: App, _: str) -> None:
    if not _order:
        dom.element("new-dialog").bind("close", lambda _: cancel(app, ""))
        for name in SIDES:
            dom.element(f"new-{name}").bind("input", lambda _: _show_order())
            dom.element(f"new-{name}").bind("keydown", lambda event: _take_enter(app, event))
    _order.update(remembered(storage.load("order")), kind=app.player.session.puzzle.kind)
    for name in SIDES:
        dom.element(f"new-{name}").value = str(_order[name])
    _show_order()
    dom.element("new-dialog").showModal()
    dom.element("new-make").focus()


def choose(_app: App, choice: str) -> None:
    name, _, value = choice.partition(":")
    if name == "size":
        for each in SIDES:
            dom.element(f"new-{each}").value = value
    else:
        _order[name] = not _order[name] if name == "symmetric" else value
    _show_order()


async def make(app: App, _: str) -> None:
    global _attempt
    attempt = _attempt = _attempt + 1
    try:
        _order.update({name: side(name, dom.element(f"new-{name}").value) for name in SIDES})
        _show_work(True, "Asking for it…")
        job = await api.request("POST", "generate", _order)
        storage.save("order", remembered(_order))
        job = await _await_end(job, attempt)
    except (BadField, api.ApiError) as error:
        if attempt == _attempt:
            _show_work(False, dom.sentence(in_plain_words(error)), is_complaint=True)
        return
    if attempt != _attempt:
        await _withdraw(job)
        return
    session = Session(read(job["result"]["puzzle"]))
    session.level = job["result"]["level"]
    dom.element("new-dialog").close()
    navigation.open_session(app, session)
    app.player.surface.focus()


def cancel(_app: App, _: str) -> None:
    global _attempt
    _attempt += 1
    _show_work(False, "Cancelled.")


async def _await_end(job: dict[str, Any], attempt: int) -> dict[str, Any]:
    """The job once it is done, or no longer wanted. Raises ApiError."""
    failures = 0
    while attempt == _attempt and job["state"] in ("queued", "running"):
        dom.element("new-progress").value = job["progress"]
        dom.set_text("new-status", "Waiting for the server…" if failures else job_words(job))
        await aio.sleep(POLL_SECONDS)
        try:
            job, failures = await api.request("GET", f"jobs/{job['id']}"), 0
        except api.ApiError as error:
            failures += 1
            if not error.may_pass or failures == MOST_FAILED_POLLS:
                raise
    if attempt == _attempt and job["state"] != "done":
        raise api.ApiError(job["error"] or "the order was cancelled", job["state"])
    return job


async def _withdraw(job: dict[str, Any]) -> None:
    try:
        await api.request("DELETE", f"jobs/{job['id']}")
    except api.ApiError:  # it then runs to its end unseen
        return


def _take_enter(app: App, event: Any) -> None:
    if event.key == "Enter":
        event.preventDefault()
        app.act("new-make")


def _show_order() -> None:
    width, height = [dom.element(f"new-{name}").value for name in SIDES]
    chosen = (
        f"kind:{_order['kind']}",
        f"level:{_order['level']}",
        f"size:{width}" if width == height else "",
    )
    for button in dom.select('[data-action="new-choice"][aria-pressed]'):
        button.setAttribute("aria-pressed", "true" if button.getAttribute("data-arg") in chosen else "false")
    dom.element("new-symmetric").setAttribute("aria-checked", "true" if _order["symmetric"] else "false")
    _show_work(False, PROMISE)


def _show_work(is_working: bool, words: str, is_complaint: bool = False) -> None:
    if is_working or dom.element("new-cancel").matches(":focus"):  # what has the focus may be about to go
        dom.element("new-make").focus()
    dom.enable("new-make", not is_working)
    dom.element("new-cancel").hidden = not is_working
    dom.element("new-fields").disabled = is_working
    dom.element("new-progress").value = 0
    dom.element("new-progress").hidden = not is_working
    dom.element("new-status").className = "complaint" if is_complaint else "note"
    dom.set_text("new-status", words)
