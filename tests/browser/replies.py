"""Standing between the page and its server."""

from tests.browser.driver import PATIENCE_MS

NO_NETWORK = ("net::ERR_",)


def once(tab, pattern, handle):
    """Give the route of the next request that fits to `handle`. Later requests pass on.

    Playwright's own `times=1` is not safe. When a page's last route expires, it turns interception off
    in the background, and a request can slip past a route that the test sets at that moment.
    """
    handlers = [handle]
    tab.page.route(pattern, lambda route: handlers.pop()(route) if handlers else route.fallback())


def hold(tab, pattern):
    """Keep the next request that fits from the server. The result waits for it, and gives its route."""
    held = []
    once(tab, pattern, held.append)

    def arrived():
        for _ in range(PATIENCE_MS // 20):
            if held:
                return held[0]
            tab.page.wait_for_timeout(20)
        raise AssertionError(f"no request for {pattern}")

    return arrived


def refuse(tab, pattern):
    """The next request that fits finds no server."""
    tab.expected_errors = NO_NETWORK
    once(tab, pattern, lambda route: route.abort())
