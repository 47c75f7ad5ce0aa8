"""The registry of kinds, through which the formats find a kind's puzzle type, notation and painter.

The order matters: a text that does not name its kind is read as the first kind that it fits.
"""

from __future__ import annotations

from kabe_rules.kinds.double_choco.painter import DoubleChocoPainter
from kabe_rules.kinds.double_choco.puzzle import DoubleChoco
from kabe_rules.kinds.nurikabe.painter import NurikabePainter
from kabe_rules.kinds.nurikabe.puzzle import Nurikabe
from kabe_rules.model.errors import BadField, BadPuzzle
from kabe_rules.text.catalogue import ENGLISH, template_of
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_rules.drawing.painter import Painter
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.notation.base import Notation
    from kabe_rules.proof.lemmas import Lemmas

LEVELS = ("beginner", "easy", "medium", "hard", "expert")


class Kind:
    """The parts of a kind of puzzle.

    The notation is made when a text format first needs it, so that the page can start without importing it.
    So are the proof checker's lemmas, which a kind may do without.
    """

    def __init__(
        self,
        puzzle_type: type[Puzzle],
        make_notation: Callable[[], Notation],
        painter_type: type[Painter],
        load_lemmas: Callable[[], type[Lemmas]] | None = None,
    ) -> None:
        self.name = puzzle_type.kind
        self.puzzle_type = puzzle_type
        self.painter_type = painter_type
        self.load_lemmas = load_lemmas or _no_lemmas
        self._make_notation = make_notation
        self._notation: Notation | None = None

    @property
    def notation(self) -> Notation:
        if self._notation is None:
            self._notation = self._make_notation()
        return self._notation


def _nurikabe_notation() -> Notation:
    from kabe_rules.kinds.nurikabe.notation import NurikabeNotation

    return NurikabeNotation()


def _double_choco_notation() -> Notation:
    from kabe_rules.kinds.double_choco.notation import DoubleChocoNotation

    return DoubleChocoNotation()


def _no_lemmas() -> type[Lemmas]:
    from kabe_rules.proof.lemmas import Lemmas

    return Lemmas


def _nurikabe_lemmas() -> type[Lemmas]:
    from kabe_rules.kinds.nurikabe.lemmas import NurikabeLemmas

    return NurikabeLemmas


def _double_choco_lemmas() -> type[Lemmas]:
    from kabe_rules.kinds.double_choco.lemmas import DoubleChocoLemmas

    return DoubleChocoLemmas


_kinds = [
    Kind(Nurikabe, _nurikabe_notation, NurikabePainter, _nurikabe_lemmas),
    Kind(DoubleChoco, _double_choco_notation, DoubleChocoPainter, _double_choco_lemmas),
]

KINDS = tuple([kind.name for kind in _kinds])
"""The names of the kinds that Kabe ships. A kind that is registered later is not among them."""
PUZZLE_TYPES = tuple([kind.puzzle_type for kind in _kinds])
"""The puzzle types of those same kinds."""


def register(kind: Kind) -> None:
    """Add a kind after the others, so that every format reads and writes it."""
    if kind.name in [other.name for other in _kinds]:
        raise ValueError(f"a kind called {kind.name} is already registered")
    _kinds.append(kind)


def unregister(kind: Kind) -> None:
    _kinds.remove(kind)


def kind_named(name: object) -> Kind:
    """Find a registered kind by its name in the API. Raises BadField if there is none."""
    for kind in _kinds:
        if kind.name == name:
            return kind
    raise BadField(Message("kind.unknown", kinds=[kind.name for kind in _kinds], value=quoted(name)))


def puzzle_type_of(name: object) -> type[Puzzle]:
    return kind_named(name).puzzle_type


def kind_name(kind: str) -> Message:
    """Name a kind for people. One without a message `kind-name.KIND` goes by its title."""
    try:
        template_of(f"kind-name.{kind}", ENGLISH)
    except KeyError:
        return Message("kind.untranslated", title=puzzle_type_of(kind).title)
    return Message(f"kind-name.{kind}")


def notation_of(name: str) -> Notation:
    return kind_named(name).notation


def all_puzzle_types() -> list[type[Puzzle]]:
    return [kind.puzzle_type for kind in _kinds]


def all_notations(first: type[Puzzle] | None = None) -> list[Notation]:
    """List the notations in the order in which a reader tries them. The kind that was given comes first."""
    given = [kind.notation for kind in _kinds if kind.puzzle_type is first]
    return given + [kind.notation for kind in _kinds if kind.puzzle_type is not first]


def notation_called(name: str) -> Notation:
    """Find the notation that a link or a file names, whatever its capitals, spaces and hyphens."""
    letters = name.lower().replace(" ", "").replace("-", "")
    for kind in _kinds:
        if letters in (kind.notation.pzpr_name, kind.name.replace("-", "")):
            return kind.notation
    titles = [kind_name(kind.name) for kind in _kinds]
    raise BadPuzzle(Message("kind.unknown-in-text", value=quoted(name), titles=titles))
