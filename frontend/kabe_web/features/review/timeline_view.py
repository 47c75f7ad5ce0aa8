"""Drawing a review's timeline, its list of moments and its buttons."""

from __future__ import annotations

from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.features.review.review import Choice
    from kabe_web.features.review.timeline import Timeline


def show_moments(timeline: Timeline) -> None:
    """Put a pin on the slider for each moment, and list them."""
    pairs = list(zip(timeline.moments, timeline.moment_places, strict=True))
    pins = dom.element("review-pins")
    pins.innerHTML = "".join([f'<i class="pin {moment.type}"></i>' for moment, _ in pairs])
    for number, (_, place) in enumerate(pairs):
        pins.children[number].style.setProperty("left", f"{100 * place / timeline.last}%")
    dom.element("review-moments").innerHTML = "".join(
        [
            f'<button class="quiet" data-action="review" data-arg="{place}"><i class="pin {moment.type}"></i>'
            f"<b>{dom.escape(moment.name)}</b> <span>{dom.escape(timeline.position(moment))}</span></button>"
            for moment, place in pairs
        ]
    )


def show_place(timeline: Timeline) -> None:
    slider = dom.element("review-slider")
    slider.max = timeline.last
    slider.value = timeline.place
    slider.setAttribute("aria-valuetext", dom.text(timeline.position()))
    slider.style.setProperty("--played", f"{100 * timeline.place / max(1, timeline.last)}%")
    dom.enable("review-previous", timeline.place > 0)
    dom.enable("review-next", timeline.place < timeline.last)
    for button in dom.select("#review-moments button"):
        is_current = button.getAttribute("data-arg") == str(timeline.place)
        button.setAttribute("aria-current", "true" if is_current else "false")


def show_choices(choices: list[Choice]) -> None:
    """The first button never goes away, so that it can keep the focus."""
    first, second = dom.element("review-first"), dom.element("review-second")
    if len(choices) == 1 and second.matches(":focus"):
        first.focus()
    second.hidden = len(choices) == 1
    for button, (label, verb) in zip((first, second), choices, strict=False):
        dom.set_text(button.id, label)
        button.setAttribute("data-arg", verb)
