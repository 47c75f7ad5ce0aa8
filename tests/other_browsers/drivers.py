"""Driving Debian's Firefox and WebKit. Playwright drives only its own builds of them.

Firefox is driven by Mozilla's Marionette client, since Selenium needs geckodriver, which Debian lacks.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.live_server import PATIENCE, free_port

WINDOW = {"width": 1280, "height": 860}


class Firefox:
    def __init__(self, client):
        self._client = client
        self.load, self.reload = client.navigate, client.refresh

    def run(self, script, *arguments):
        return self._client.execute_script(script, arguments, sandbox=None)

    def drag(self, first, *rest):
        mouse = self._client.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*first).pointer_down()
        for point in rest:
            mouse.pointer_move(*point)
        mouse.pointer_up().perform()

    def type(self, keys):
        self._client.actions.sequence("key", "keyboard").send_keys(keys).perform()


class WebKit:
    def __init__(self, client):
        self._client = client
        self.load, self.reload, self.run = client.get, client.refresh, client.execute_script

    def drag(self, first, *rest):
        actions = ActionChains(self._client, duration=0).w3c_actions
        actions.pointer_action.move_to_location(*first).pointer_down()
        for point in rest:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        actions.perform()

    def type(self, keys):
        ActionChains(self._client).send_keys(keys).perform()


def _program(name, package):
    return shutil.which(name) or pytest.skip(f"this test needs {name} on PATH, from Debian's {package}")


@contextmanager
def firefox(folder):
    client = Marionette(
        app="fxdesktop",
        bin=shutil.which("firefox") or _program("firefox-esr", "firefox-esr"),
        port=free_port(),
        headless=True,
        gecko_log=str(folder / "firefox.log"),
        startup_timeout=PATIENCE,
    )
    try:
        client.start_session()
        client.set_window_rect(**WINDOW)
        yield Firefox(client)
    finally:
        client.cleanup()


@contextmanager
def webkit(folder):
    driver = _program("WebKitWebDriver", "webkit2gtk-driver")
    with _display() as display:
        # Without a graphics card, compositing only costs time.
        settings = {"DISPLAY": display, "HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = WebKitGTKService(driver, env={**os.environ, **settings})
        with WebKitGTK(WebKitGTKOptions(), service) as client:
            yield WebKit(client)


@contextmanager
def _display():
    """WebKitGTK has no headless mode, so it gets an X server, which picks a free display and prints it."""
    command = [_program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1366x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()
