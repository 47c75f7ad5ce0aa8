import pytest

from kabe_web.features.browse.filters import Filters
from kabe_web.model.addresses import Route

ENTRY = {"level": "hard", "puzzle": {"width": 10, "height": 10}, "technique_ids": ["no-pool"]}


def filters(query):
    return Filters(Route(f"#/puzzles/nurikabe?{query}").query)


def test_filters_survive_their_address():
    query = "level=hard&size=medium&progress=new&technique=no-pool&page=3"
    assert filters(query).address("nurikabe") == f"#/puzzles/nurikabe?{query}"


@pytest.mark.parametrize("query", ["", "level=x&size&page=-2", "technique=<b>&page=²&x=1", "page=0"])
def test_what_no_filter_knows_is_ignored(query):
    assert filters(query).address("nurikabe") == "#/puzzles/nurikabe"


def test_an_entry_must_pass_every_filter():
    assert filters("level=hard&size=medium&technique=no-pool").allow(ENTRY)
    assert not any(filters(query).allow(ENTRY) for query in ("level=easy", "size=large", "technique=what-if"))
