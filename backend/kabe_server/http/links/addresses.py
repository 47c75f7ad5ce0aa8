"""A site's public addresses for its puzzles, and the words that go with them."""

from typing import NamedTuple

from kabe_rules.kinds.registry import kind_name
from kabe_rules.text.message import Message
from kabe_server.catalogue import Entry


class Site(NamedTuple):
    """A site as others see it. Its address has no slash at the end."""

    address: str
    name: str
    language: str

    def preview(self, entry: Entry) -> str:
        return f"{self.address}/p/{entry.kind}/{entry.code}"

    def picture(self, entry: Entry) -> str:
        return f"{self.address}/puzzles/{entry.kind}/{entry.code}/image.png"

    def embed(self, entry: Entry) -> str:
        return f"{self.address}/embed/{entry.kind}/{entry.code}"

    def feed(self, kind: str) -> str:
        return f"{self.address}/feeds/{kind}.atom"

    def say(self, message_id: str, **arguments: object) -> str:
        return Message(message_id, **arguments).render(self.language)

    def title(self, entry: Entry) -> str:
        title = entry.credit.get("title", "")
        kind = kind_name(entry.kind)
        return self.say("links.title", kind=kind, code=entry.code, title=title, has_title=bool(title))

    def description(self, entry: Entry) -> str:
        author = entry.credit.get("author", "")
        return self.say(
            "links.description",
            kind=kind_name(entry.kind),
            width=entry.puzzle.width,
            height=entry.puzzle.height,
            level=entry.level,
            author=author,
            has_author=bool(author),
        )
