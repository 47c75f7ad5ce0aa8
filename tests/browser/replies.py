"""Standing between the page and its server."""

from tests.browser.driver import PATIENCE_MS

NO_NETWORK = ("net::ERR_",)


def hold(tab, pattern):
    """Keep the next request that fits from the server. The result waits for it, and gives its route."""
    held = []
    tab.page.route(pattern, lambda route: held.append(route), times=1)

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
    tab.page.route(pattern, lambda route: route.abort(), times=1)
