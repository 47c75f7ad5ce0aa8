"""The writer of each format, by the format's name."""

from kabe_rules.formats.descriptor import write_descriptor
from kabe_rules.formats.json_object import write_json
from kabe_rules.formats.link import write_link
from kabe_rules.formats.plain_grid import write_grid
from kabe_rules.formats.pzprv3 import write_file

WRITERS = {
    "json": write_json,
    "descriptor": write_descriptor,
    "puzzlink": write_link,
    "pzprv3": write_file,
    "text": write_grid,
}
