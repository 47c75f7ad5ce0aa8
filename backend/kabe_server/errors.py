"""What can go wrong with good input. Each `code` is the one that the API reports."""


class NotFound(Exception):
    """No puzzle or job goes by this name."""

    code = "not-found"


class Unavailable(Exception):
    """Something that the work needs has failed. It may be back in a moment."""

    code = "unavailable"


class Busy(Unavailable):
    """The queue for this work is full."""

    code = "busy"
