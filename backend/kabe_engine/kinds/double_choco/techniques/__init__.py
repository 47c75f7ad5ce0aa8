"""The deductions that people use on Double Choco, easiest first."""

from kabe_engine.kinds.double_choco.techniques import connectivity, counting, listing, local
from kabe_engine.kinds.double_choco.techniques.examples import EXAMPLES
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.logic.technique import Technique

__all__ = ["EXAMPLES", "POSITION", "TECHNIQUES"]

POSITION = ChocoPosition

TECHNIQUES: tuple[Technique[ChocoPosition], ...] = (
    Technique(
        "different-numbers",
        1,
        "Different numbers",
        "Different numbers cannot share a room, so a wall parts them.",
        local.different_numbers,
    ),
    Technique(
        "room-complete",
        1,
        "Complete room",
        "A room that has all its cells is closed with walls.",
        local.room_complete,
    ),
    Technique(
        "half-complete",
        1,
        "Complete half",
        "A half that has all its cells is walled off from the rest of its colour.",
        local.half_complete,
    ),
    Technique(
        "one-partner",
        1,
        "One partner",
        "A cell that is a half by itself, with one neighbour of the other colour left, is joined to it.",
        local.one_partner,
    ),
    Technique(
        "inside-link",
        1,
        "No wall inside",
        "Touching cells of one room are joined, as no wall can stand inside a room.",
        local.inside_link,
    ),
    Technique(
        "wall-extends",
        1,
        "Wall carries on",
        "Two rooms with a wall between them have a wall wherever they meet.",
        local.wall_extends,
    ),
    Technique(
        "one-way-out",
        1,
        "One way out",
        "An unfinished room with only one way to grow takes it.",
        local.one_way_out,
    ),
    Technique(
        "half-fills-space",
        2,
        "Just enough space",
        "A number that can reach just enough cells of a colour takes them all.",
        counting.half_fills_space,
    ),
    Technique(
        "only-twin",
        2,
        "Only twin",
        "When the twin of a complete half fits in only one place, the room is settled.",
        counting.only_twin,
    ),
    Technique(
        "half-one-exit",
        2,
        "One exit for a half",
        "A half that needs more cells and has only one way to go takes it.",
        counting.half_one_exit,
    ),
    Technique(
        "too-many-to-join",
        2,
        "Too many to join",
        "A wall parts cells that together would make a half larger than its number.",
        counting.too_many_to_join,
    ),
    Technique(
        "field-too-small",
        2,
        "Patch too small",
        "A wall parts cells whose room would need more of a colour than its patch holds.",
        counting.field_too_small,
    ),
    Technique(
        "keep-contact",
        3,
        "Keep contact",
        "Every half must touch the other colour, so cells with only one way to it are joined along that way.",
        connectivity.keep_contact,
    ),
    Technique(
        "one-door",
        3,
        "One door",
        "A patch that can meet the other colour in only one room lies wholly in that room.",
        connectivity.one_door,
    ),
    Technique(
        "must-share",
        3,
        "Numbers must share",
        "Equal numbers in a patch too small for two halves share one room.",
        connectivity.must_share,
    ),
    Technique(
        "half-bottleneck",
        3,
        "Bottleneck",
        "A half takes every cell without which it would be too small or in pieces.",
        connectivity.half_bottleneck,
    ),
    Technique(
        "twin-overlap",
        3,
        "Twins agree",
        "Marks that come out the same wherever the twin of a complete half goes are certain.",
        connectivity.twin_overlap,
    ),
    Technique(
        "only-room",
        3,
        "Only room",
        "When a room can be finished with matching halves in only one way, it is settled.",
        connectivity.only_room,
    ),
    Technique(
        "colour-balance",
        4,
        "Colour balance",
        "An area with one gap is closed if its white and gray are equal in number, and open if they are not.",
        listing.colour_balance,
    ),
    Technique(
        "room-shapes",
        4,
        "Every shape",
        "Marks that come out the same however a room is finished are certain.",
        listing.room_shapes,
    ),
    Technique(
        "room-shapes-pruned",
        4,
        "Shapes that work",
        "Drop the ways to finish a room that plainly break a rule, and keep what the rest agree on.",
        listing.room_shapes_pruned,
    ),
    Technique(
        "room-look-ahead",
        5,
        "Look ahead",
        "Drop the ways to finish a room that leave a neighbour no room, and keep what the rest agree on.",
        listing.room_look_ahead,
    ),
)
