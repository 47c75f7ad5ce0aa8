"""Raw DEFLATE (RFC 1951). It is written out because the browser has no zlib that answers at once."""

from __future__ import annotations

END_OF_BLOCK = 256
LONGEST_CODE = 15
LONGEST_COPY = 258
WINDOW = 32768
MOST_BLOCKS = 256
"""Each block costs a table. Compressors start one for many thousands of bytes, so no real link has more."""
CODE_LENGTH_ORDER = (16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15)
FIXED_LENGTHS = [8] * 144 + [9] * 112 + [7] * 24 + [8] * 8


class Damaged(Exception):
    """The data is cut short, or is not DEFLATE."""


class TooMuch(Exception):
    """The data unpacks to more than the caller allows."""


def _ranges(first: int, extra_bits: list[int]) -> list[tuple[int, int]]:
    """List each symbol's least value, with the number of bits that follow it and add to that value."""
    ranges = []
    for count in extra_bits:
        ranges.append((first, count))
        first += 1 << count
    return ranges


LENGTHS = [*_ranges(3, [max(0, symbol // 4 - 1) for symbol in range(28)]), (LONGEST_COPY, 0)]
DISTANCES = _ranges(1, [max(0, symbol // 2 - 1) for symbol in range(30)])


class _Code:
    """A canonical Huffman code: how many codes have each length, and the symbols in order of their codes."""

    def __init__(self, lengths: list[int]) -> None:
        by_length: list[list[int]] = [[] for _ in range(LONGEST_CODE + 1)]
        for symbol, length in enumerate(lengths):
            by_length[length].append(symbol)
        self.counts = [len(symbols) for symbols in by_length[1:]]
        self.symbols = [symbol for symbols in by_length[1:] for symbol in symbols]


class _Bits:
    """Reads bytes as bits, the lowest first."""

    def __init__(self, data: list[int]) -> None:
        self.data = data
        self.at = 0

    def number(self, count: int) -> int:
        value = 0
        for place in range(count):
            value |= (self.data[self.at >> 3] >> (self.at & 7) & 1) << place
            self.at += 1
        return value

    def symbol(self, code: _Code) -> int:
        data, at = self.data, self.at
        offset = passed = 0
        for count in code.counts:
            offset = offset * 2 + (data[at >> 3] >> (at & 7) & 1)
            at += 1
            if offset < count:
                self.at = at
                return code.symbols[passed + offset]
            offset -= count
            passed += count
        raise Damaged

    def in_range(self, least: int, extra_bits: int) -> int:
        return least + self.number(extra_bits)


def inflate(data: list[int], most: int) -> list[int]:
    """Unpack bytes. Raises Damaged, or TooMuch as soon as there would be more than `most`."""
    bits = _Bits(data)
    output: list[int] = []
    try:
        for _ in range(MOST_BLOCKS):
            is_last, block_type = bits.number(1), bits.number(2)
            if block_type == 0:
                output += _stored_block(bits)
            elif block_type == 1:
                _unpack_block(bits, _Code(FIXED_LENGTHS), _Code([5] * len(DISTANCES)), output, most)
            elif block_type == 2:
                _unpack_block(bits, *_read_codes(bits), output, most)
            else:
                raise Damaged
            if len(output) > most:
                break
            if is_last:
                return output
    except IndexError:
        raise Damaged from None
    raise TooMuch


def _stored_block(bits: _Bits) -> list[int]:
    bits.at += -bits.at % 8
    length, complement = bits.number(16), bits.number(16)
    block = bits.data[bits.at // 8 : bits.at // 8 + length]
    if length + complement != 0xFFFF or len(block) < length:
        raise Damaged
    bits.at += 8 * length
    return block


def _read_codes(bits: _Bits) -> tuple[_Code, _Code]:
    """Read a block's own codes: that of its bytes and lengths, and that of its distances."""
    literal_count, distance_count = bits.in_range(257, 5), bits.in_range(1, 5)
    code_lengths = [0] * len(CODE_LENGTH_ORDER)
    for symbol in CODE_LENGTH_ORDER[: bits.in_range(4, 4)]:
        code_lengths[symbol] = bits.number(3)
    code = _Code(code_lengths)
    lengths: list[int] = []
    while len(lengths) < literal_count + distance_count:
        symbol = bits.symbol(code)
        if symbol < 16:
            lengths.append(symbol)
        elif symbol == 16:
            lengths += [lengths[-1]] * bits.in_range(3, 2)
        else:
            lengths += [0] * (bits.in_range(3, 3) if symbol == 17 else bits.in_range(11, 7))
    return _Code(lengths[:literal_count]), _Code(lengths[literal_count:])


def _unpack_block(bits: _Bits, literals: _Code, distances: _Code, output: list[int], most: int) -> None:
    while len(output) <= most:
        symbol = bits.symbol(literals)
        if symbol == END_OF_BLOCK:
            return
        if symbol < END_OF_BLOCK:
            output.append(symbol)
            continue
        length = bits.in_range(*LENGTHS[symbol - END_OF_BLOCK - 1])
        distance = bits.in_range(*DISTANCES[bits.symbol(distances)])
        start = len(output) - distance
        if start < 0:
            raise Damaged
        # A copy that is longer than its distance repeats itself.
        output.extend((output[start : start + length] * (length // distance + 1))[:length])


def deflate(data: list[int]) -> list[int]:
    """Pack bytes as one block with the fixed codes, copying from the last place that had the same start."""
    pieces = ["110"]  # This is the last block, and its type is 1.
    last_seen: dict[int, int] = {}
    at = 0
    while at < len(data):
        source = last_seen.get(_start_key(data, at), -WINDOW - 1)
        length = _common_length(data, source, at) if at - source <= WINDOW else 0
        if length < 3:
            length = 1
            pieces.append(_fixed_code(data[at]))
        else:
            symbol, extra = _ranged(LENGTHS, length)
            pieces += [_fixed_code(END_OF_BLOCK + 1 + symbol), extra]
            symbol, extra = _ranged(DISTANCES, at - source)
            pieces += [_binary(symbol, 5), extra]
        for place in range(at, at + length):
            last_seen[_start_key(data, place)] = place
        at += length
    stream = "".join([*pieces, _fixed_code(END_OF_BLOCK)])
    return [int(stream[start : start + 8][::-1], 2) for start in range(0, len(stream), 8)]


def _start_key(data: list[int], at: int) -> int:
    key = 0
    for byte in data[at : at + 4]:
        key = key * 131 + byte
    return key


def _common_length(data: list[int], source: int, at: int) -> int:
    length, most = 0, min(LONGEST_COPY, len(data) - at)
    while length < most and data[source + length] == data[at + length]:
        length += 1
    return length


def _ranged(ranges: list[tuple[int, int]], value: int) -> tuple[int, str]:
    """Return the symbol whose range has the value, and the bits that follow it."""
    symbol = len([least for least, _ in ranges if least <= value]) - 1
    least, extra_bits = ranges[symbol]
    return symbol, _binary(value - least, extra_bits)[::-1]


def _fixed_code(symbol: int) -> str:
    offset = 48 if symbol < 144 else 256 if symbol < 256 else -256 if symbol < 280 else -88
    return _binary(symbol + offset, FIXED_LENGTHS[symbol])


def _binary(value: int, length: int) -> str:
    return bin(value + (1 << length))[3:]
