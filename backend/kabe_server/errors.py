"""The errors that good input can still meet. Each `code` is the one that the API reports."""

from kabe_rules.text.message import Message


class ServiceError(Exception):
    """The server cannot do what was asked. As with `KabeError`, `cause` says why, in no language yet."""

    code = "internal"

    def __init__(self, cause: Message | str) -> None:
        super().__init__(cause)
        self.cause = cause


class NotFound(ServiceError):
    """No puzzle or job goes by this name."""

    code = "not-found"


class Unavailable(ServiceError):
    """Something that the work needs has failed. It may be back in a moment."""

    code = "unavailable"


class Busy(Unavailable):
    """The queue for this work is full."""

    code = "busy"


class NotInstalled(Unavailable):
    """The work needs an extra that this installation lacks."""

    code = "not-installed"
