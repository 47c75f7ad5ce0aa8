"""Which job a runner starts next."""

from kabe_server.jobs.scheduling import SPARE_PLACES, next_to_start
from kabe_server.store.jobs import Order

PLACES = 2 + SPARE_PLACES


def started(*arrivals):
    """The orders that run, when each of these (client, side) arrives in turn and none ever ends."""
    orders = []
    for number, (client, side) in enumerate(arrivals):
        orders.append(Order(str(number), client, side * side))
        while order := next_to_start(orders, PLACES - sum(each.is_running for each in orders)):
            orders[orders.index(order)] = order._replace(is_running=True)
    return [arrival for arrival, order in zip(arrivals, orders, strict=True) if order.is_running]


def test_a_lone_client_fills_the_usual_places_and_no_more():
    assert started(*[("a", 30)] * 9) == [("a", 30)] * 2
    assert started(*[("a", 6)] * 9) == [("a", 6)] * 2


def test_large_orders_of_many_clients_leave_a_place_for_a_small_one():
    running = started(*[(client, 30) for client in "aaabbcdef"], ("g", 5))
    assert [client for client, _ in running] == list("aabcg")


def test_one_client_cannot_take_the_last_place_with_ever_smaller_orders():
    running = started(*[("a", side) for side in (30, 30, 20, 14, 9, 6, 4)], ("b", 5))
    assert running[-1] == ("b", 5)


def test_a_free_place_goes_to_the_client_with_the_fewest_running():
    orders = [Order("1", "a", 900, is_running=True), Order("2", "a", 25), Order("3", "b", 900)]
    assert next_to_start(orders, PLACES).job_id == "3"
