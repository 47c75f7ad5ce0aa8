"""Reading chunks, with h11 as the judge of what they hold."""

from random import Random

import h11
import pytest

from kabe_rules import TooLarge
from kabe_server.http.gunicorn.request_body import MOST_CHUNKS, STEP_BYTES, BrokenBody, RequestBody

HEAD = b"POST /validate HTTP/1.1\r\nHost: kabe\r\nTransfer-Encoding: chunked\r\n\r\n"
END = b"0\r\n\r\n"


def started():
    http = h11.Connection(h11.SERVER)
    http.receive_data(HEAD)
    return http, RequestBody(http.next_event())


def read(sent, part_bytes=10**9):
    """The body and what follows it, or None if it has not ended."""
    body, unread = started()[1], bytearray()
    for start in range(0, len(sent), part_bytes):
        unread += sent[start : start + part_bytes]
        while not body.is_whole and body.take_from(unread):
            pass
    return (body.data, unread) if body.is_whole else None


def read_by_h11(sent):
    http, data = started()[0], b""
    http.receive_data(sent)
    while isinstance(event := http.next_event(), h11.Data):
        data += event.data
    return (data, http.trailing_data[0]) if isinstance(event, h11.EndOfMessage) else None


def random_chunks(random):
    """Their data looks like framing, and their sizes are written in every legal way."""
    sent = b""
    for _ in range(random.randrange(12)):
        data = bytes(
            random.choices(b"\r\n012aA;", k=random.choice([1, 2, 3, 10, 15, 16, 17, 18, 42, 63, 64, 300]))
        )
        size = random.choice([b"%x", b"%x", b"%X", b"%04x", b"%x;a=1", b"%x \t"]) % len(data)
        sent += size + b"\r\n" + data + b"\r\n"
    return sent + random.choice([END, b"000;a\r\n\r\n", b"0\r\nA: b\r\nC: d\r\n\r\n"]) + b"GET"


def test_chunks_are_read_as_h11_reads_them_wherever_they_are_cut():
    random = Random(1)
    for _ in range(300):
        sent = random_chunks(random)
        expected = read_by_h11(sent)
        assert expected[1] == b"GET"
        assert [read(sent, part_bytes) for part_bytes in (1, 7, 10**9)] == [expected] * 3
        assert read(sent[: random.randrange(len(sent) - 3)]) is None


@pytest.mark.parametrize(
    "sent",
    [
        *[
            size + b"\r\na\r\n"
            for size in (b"", b"g", b"+1", b"-1", b"0x1", b" 1", b"1 1", b"1_0", b"1" * 21)
        ],
        b"1\na\r\n",
        b"1;a\nb\r\na\r\n",
        b"1\r\nab\r\n",
        b"1\r\na\n",
        b"1;" + b"a" * 40_000,
        b"0\r\n" + b"A: b\r\n" * 7000,
    ],
    ids=lambda sent: repr(sent[:24]),
)
def test_broken_chunks_are_refused(sent):
    with pytest.raises(BrokenBody):
        read(sent + END)


def test_the_most_chunks_are_read_a_few_at_a_time():
    body, unread = started()[1], bytearray(b"1\r\n \r\n" * MOST_CHUNKS + END)
    body.take_from(unread)
    assert 0 < len(body.data) <= STEP_BYTES // 3
    while body.take_from(unread):
        pass
    assert (body.is_whole, len(body.data)) == (True, MOST_CHUNKS)


@pytest.mark.parametrize(
    "sent",
    [b"1;\r\n \r\n" * (MOST_CHUNKS // 5 + 1), b"100001\r\n", b"f\r\n123456789abcdef\r\n" * 70_000],
    ids=["extensions", "one large", "many small"],
)
def test_chunks_past_a_limit_are_refused_before_their_end(sent):
    with pytest.raises(TooLarge):
        read(sent)
