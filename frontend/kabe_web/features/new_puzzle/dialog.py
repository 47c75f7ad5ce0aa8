"""The "New puzzle" dialog, which starts a job on the server and waits for its puzzle.

The editor's "Finish it for me" is the same dialog, with a draft for its theme.
"""

from __future__ import annotations

from browser import aio

from kabe_rules import read
from kabe_rules.kinds.registry import KINDS
from kabe_rules.model.errors import BadField
from kabe_rules.text.message import Message
from kabe_web import router
from kabe_web.features.new_puzzle.puzzle_spec import generate_request, remembered_spec, side_to_generate
from kabe_web.features.new_puzzle.theme_fields import ThemeFields
from kabe_web.model.phrases import as_sentence
from kabe_web.model.session import Session
from kabe_web.platform import api, dates, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App


SIDES = ("width", "height")
ANY_LEVEL = ""
SPEC_RECORD = "order"
JOB_RECORD = "job"
POLL_SECONDS = 0.4
MOST_FAILED_POLLS = 25
"""A job outlives a restart of the server or a gap in the network, so a few failures do not end the wait."""


class NewPuzzleDialog:
    """Closing the dialog cancels its job, but closing the page does not."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._spec: dict[str, Any] = {}
        self._theme_fields = ThemeFields()
        self._on_finished: Callable[[Puzzle], None] | None = None
        """What takes a finished draft. A new puzzle is played instead."""
        self._attempt = 0
        """This counts requests and cancellations. A job is wanted only while it is as it was at the start."""
        dom.element("new-dialog").bind("close", lambda _: self.cancel())
        dom.element("new-technique").bind("change", self._follow_technique)
        for name in (*SIDES, "values"):
            dom.element(f"new-{name}").bind("input", lambda _: self._show_spec())
            dom.element(f"new-{name}").bind("keydown", self._generate_on_enter)

    def open(self, kind: str = "") -> None:
        self._spec = remembered_spec(self._app.storage.load(SPEC_RECORD))
        self._spec["kind"] = kind or self._app.state.kind
        self._on_finished = None
        self._theme_fields.open(None, "turn" if self._spec["symmetric"] else "none")
        self._show_dialog()

    def open_for_draft(self, draft: Puzzle, symmetry: str, on_finished: Callable[[Puzzle], None]) -> None:
        self._spec = {"kind": draft.kind, "width": draft.width, "height": draft.height, "level": ANY_LEVEL}
        self._on_finished = on_finished
        self._theme_fields.open(draft, symmetry)
        self._show_dialog()

    def _show_dialog(self) -> None:
        is_draft = self._on_finished is not None
        dom.set_text("new-title", Message("page.new-puzzle.title", is_draft=is_draft))
        for name in SIDES:
            dom.element(f"new-{name}").value = str(self._spec[name])
        self._show_spec()
        dom.element("new-dialog").showModal()
        dom.element("new-make").focus()

    def choose(self, choice: str) -> None:
        """Take a choice such as 'kind:nurikabe', 'size:8', 'level:hard', 'symmetry:turn' or 'keep:flags'."""
        name, _, value = choice.partition(":")
        if name == "size":
            for side in SIDES:
                dom.element(f"new-{side}").value = value
        elif name == "symmetry":
            self._theme_fields.symmetry = value
        elif name == "keep":
            self._theme_fields.toggle_keeping(value)
        else:
            self._spec[name] = value
        self._show_spec()

    async def generate(self) -> None:
        attempt = self._attempt = self._attempt + 1
        try:
            self._spec.update(
                {name: side_to_generate(name, dom.element(f"new-{name}").value) for name in SIDES}
            )
            request = generate_request(self._spec, self._theme_fields.theme())
            _show_work(True, Message("page.new-puzzle.asking"))
            job = await api.request("POST", "generate", request)
        except (BadField, api.ApiError) as error:
            self._show_failure(error, attempt)
            return
        if self._on_finished is None:
            self._spec["symmetric"] = self._theme_fields.symmetry == "turn"
            self._app.storage.save(SPEC_RECORD, remembered_spec(self._spec))
        record = {"id": job["id"], "kind": self._spec["kind"], "is_draft": self._on_finished is not None}
        self._app.storage.save(JOB_RECORD, record)
        await self._collect(job, attempt)

    async def resume(self, open_for_draft: Callable[[], None] | None) -> None:
        """Go on waiting for the job that was under way when the page was last closed.

        A finished draft goes back to the editor if that is open, and is otherwise played.
        """
        record = self._app.storage.load(JOB_RECORD)
        if not (isinstance(record, dict) and record.get("kind") in KINDS and _is_job_id(record.get("id"))):
            self._app.storage.remove(JOB_RECORD)
            return
        if open_for_draft and record.get("is_draft") and record["kind"] == self._app.state.kind:
            open_for_draft()
        else:
            self.open(record["kind"])
        self._attempt += 1
        _show_work(True, Message("page.new-puzzle.asking"))
        await self._collect({"id": record["id"], "state": "queued", "progress": 0}, self._attempt)

    def cancel(self) -> None:
        self._attempt += 1
        _show_work(False, Message("page.new-puzzle.cancelled"))

    async def _collect(self, job: dict[str, Any], attempt: int) -> None:
        """Open the job's puzzle when it is made. The job is remembered for as long as that may happen."""
        try:
            job = await self._wait_for(job, attempt)
        except api.ApiError as error:
            if not error.is_temporary:
                self._forget(job)
            self._show_failure(error, attempt)
            return
        self._forget(job)
        if attempt != self._attempt:
            await _cancel_job(job)
        elif job["state"] != "done":
            cause = job["error"] or Message("page.new-puzzle.job-cancelled")
            _show_work(False, as_sentence(cause), is_error=True)
        elif self._on_finished is not None:
            dom.element("new-dialog").close()
            self._on_finished(read(job["result"]["puzzle"]))
        else:
            self._play(job["result"])

    def _play(self, result: dict[str, Any]) -> None:
        session = Session(read(result["puzzle"]))
        session.level, session.changed_at = result["level"], dates.now()
        dom.element("new-dialog").close()
        router.open_session(self._app, session)
        self._app.game.save()  # It has no code, so Home is the only way back to it.
        self._app.game.surface.focus()

    def _forget(self, job: dict[str, Any]) -> None:
        record = self._app.storage.load(JOB_RECORD)
        if isinstance(record, dict) and record.get("id") == job["id"]:
            self._app.storage.remove(JOB_RECORD)

    def _show_failure(self, error: BadField | api.ApiError, attempt: int) -> None:
        if attempt == self._attempt:
            _show_work(False, as_sentence(error.cause), is_error=True)

    async def _wait_for(self, job: dict[str, Any], attempt: int) -> dict[str, Any]:
        """Return the job once it has ended or is no longer wanted. Raises ApiError."""
        failures = 0
        while attempt == self._attempt and job["state"] in ("queued", "running"):
            dom.element("new-progress").value = job["progress"]
            dom.set_text(
                "new-status", Message("page.new-puzzle.no-contact") if failures else _job_message(job)
            )
            await aio.sleep(POLL_SECONDS)
            try:
                job, failures = await api.request("GET", f"jobs/{job['id']}"), 0
            except api.ApiError as error:
                failures += 1
                if not error.is_temporary or failures == MOST_FAILED_POLLS:
                    raise
        return job

    def _follow_technique(self, event: Any) -> None:
        """A technique all but sets the level, so an earlier choice of level would mostly be refused."""
        if event.target.value:
            self._spec["level"] = ANY_LEVEL
        self._show_spec()

    def _generate_on_enter(self, event: Any) -> None:
        if event.key == "Enter" and not event.isComposing:
            event.preventDefault()
            dom.run(self.generate())

    def _show_spec(self) -> None:
        spec = self._spec
        width, height = [dom.element(f"new-{name}").value for name in SIDES]
        chosen = (
            f"kind:{spec['kind']}",
            f"level:{spec['level']}",
            f"symmetry:{self._theme_fields.symmetry}",
            f"size:{width}" if width == height else "",
        )
        for button in dom.select('[data-action="new-choice"][aria-pressed]'):
            button.setAttribute("aria-pressed", str(button.getAttribute("data-arg") in chosen).lower())
        self._theme_fields.show(spec["kind"])
        _show_work(False, self._theme_fields.promise())


def _is_job_id(value: object) -> bool:
    return isinstance(value, str) and value.isascii() and value.replace("-", "").replace("_", "").isalnum()


async def _cancel_job(job: dict[str, Any]) -> None:
    try:
        await api.request("DELETE", f"jobs/{job['id']}")
    except api.ApiError:  # The job then runs to its end unseen.
        return


def _job_message(job: dict[str, Any]) -> Message:
    """A screen reader says each change of these words, so the progress is left to its bar."""
    return (
        Message("page.new-puzzle.queued") if job["state"] == "queued" else Message("page.new-puzzle.running")
    )


def _show_work(is_working: bool, status: Message, is_error: bool = False) -> None:
    if is_working or dom.element("new-cancel").matches(":focus"):  # What has the focus may be about to go.
        dom.element("new-make").focus()
    dom.enable("new-make", not is_working)
    dom.element("new-cancel").hidden = not is_working
    dom.element("new-fields").disabled = is_working
    dom.element("new-progress").value = 0
    dom.element("new-progress").hidden = not is_working
    dom.element("new-status").className = "complaint" if is_error else "note"
    dom.set_text("new-status", status)
