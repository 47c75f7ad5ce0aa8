"""The object that every feature is given, which holds the page's state and its services."""

from __future__ import annotations

from kabe_web.catalogue import Catalogue
from kabe_web.events import Events
from kabe_web.game.controller import GameController
from kabe_web.model.addresses import PLAY
from kabe_web.platform import dom
from kabe_web.platform.on_demand import OnDemand
from kabe_web.platform.storage import Storage
from kabe_web.settings import Settings
from kabe_web.state import AppState

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine, Mapping
    from typing import Any, TypeVar

    from kabe_web.model.session import Session

    Feature = TypeVar("Feature")


class App:
    """There is one app. Everything on the page that changes is reached from it, and not from a module."""

    def __init__(self, tabs: Mapping[str, Callable[[App], None]], tab_features: Mapping[str, str]) -> None:
        self.tabs = tabs
        """For each tab other than Game Play, the function that fills it when it is shown."""
        self.tab_features = tab_features
        self.on_demand = OnDemand()
        self.state = AppState()
        self.events = Events(dom.later)
        self.storage = Storage()
        self.settings = Settings(self.storage)
        self.catalogue = Catalogue(self.storage)
        self.game = GameController(self.state, self.events, self.storage, self.settings, self.catalogue)
        self.panels = self.game.panels
        self.key_handlers: dict[str, Callable[[str], bool]] = {PLAY: self.game.input.handle_key}
        """By tab or panel, a function that is offered each key first, and says whether it used the key."""
        self._features: dict[object, Any] = {}

    @property
    def session(self) -> Session:
        return self.state.session

    def feature(self, feature_class: Callable[[App], Feature]) -> Feature:
        """Return the one object of a feature's class, which is made when it is first asked for."""
        if feature_class not in self._features:
            self._features[feature_class] = feature_class(self)
        feature: Feature = self._features[feature_class]
        return feature

    def run(self, task: Coroutine[Any, Any, None]) -> None:
        """Start a coroutine without waiting for it."""
        dom.run(task)
