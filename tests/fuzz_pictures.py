"""Fuzz the picture reader: `python -m tests.fuzz_pictures SECONDS [FIRST_SEED]`.

Nothing but Kabe's own error may come out, and nothing may be slow. Most of the work is in native code, where
a fuzzer cannot follow coverage, so the inputs are random: damaged files, odd pictures and wild corners.
"""

import json
import sys
import time
import warnings
from collections import Counter
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from kabe_rules import KINDS, KabeError
from kabe_server.scanning.header import MAX_CELLS_ACROSS, READABLE
from kabe_server.scanning.scan import scan
from tests.server.scanning.pictures import DOUBLE_CHOCO, NURIKABE, OBLONG, drawn, encoded

SLOW_SECONDS = 8
PAGES = [drawn(NURIKABE), drawn(OBLONG, dash=3), drawn(DOUBLE_CHOCO, outline=2)]


def damaged_file(random):
    exif = Image.Exif()
    exif[274] = random.randrange(10)
    file_format = random.choice(READABLE)
    modes = ["RGB", "L", "CMYK"] if file_format == "JPEG" else ["RGB", "RGBA", "P", "1", "LA"]
    image = PAGES[0].resize((20, 14)).convert(random.choice(modes))
    data = bytearray(encoded(image, file_format, exif=exif, progressive=random.random() < 0.5))
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(data))
        data[start : start + random.choice([1, 1, 4])] = random.randbytes(random.choice([0, 1, 1, 4]))
    return bytes(data)


def odd_picture(random):
    image = random.choice(PAGES).copy()
    for _ in range(random.randint(1, 3)):
        x, y = random.randrange(image.width), random.randrange(image.height)
        box = (x, y, random.randint(x + 1, image.width), random.randint(y + 1, image.height))
        change = random.randrange(7)
        if change == 0:
            image = image.crop(box)
        elif change == 1:
            image = image.resize((random.randint(1, 700), random.randint(1, 700)))
        elif change == 2:
            image = image.rotate(random.uniform(0, 360))
        elif change == 3:
            image = ImageChops.darker(image, ImageChops.offset(image, x, y))
        elif change == 4:
            image = Image.fromarray(np.tile(np.asarray(image.crop(box))[:60, :60], (12, 12, 1)))
        elif change == 5:
            image = ImageChops.invert(image)
        else:
            ImageDraw.Draw(image).rectangle(box, tuple(random.randbytes(3)))
    return encoded(image)


def wild_placing(random):
    spread = random.choice([5, 100, 1000])
    square = ((70, 90), (310, 90), (310, 330), (70, 330))
    corners = [(random.gauss(x, spread), random.gauss(y, spread)) for x, y in square]
    sides = [1, 1, 2, 2, 3, 6, 20, MAX_CELLS_ACROSS]
    return corners, random.choice([None, (random.choice(sides), random.choice(sides[:-1]))])


def try_seed(seed):
    random = Random(seed)
    data = odd_picture(random) if seed % 10 == 0 else damaged_file(random)
    placing = wild_placing(random) if seed % 30 == 0 else ()
    try:
        result = scan(data, random.choice([None, *KINDS]), *placing)
    except KabeError as error:
        return error.cause.id
    json.dumps(result.to_dict("ja"), allow_nan=False)
    result.to_parsed()
    return "read"


def main(seconds, seed=0):
    warnings.simplefilter("error", RuntimeWarning)
    warnings.simplefilter("ignore", UserWarning)  # Pillow's, of damaged EXIF data
    outcomes = Counter()
    while (start := time.process_time()) < seconds:
        try:
            outcomes[try_seed(seed)] += 1
            assert time.process_time() - start < SLOW_SECONDS, "it was slow"
        except Exception as error:
            outcomes["fault"] += 1
            print(f"seed {seed}: {error!r}", flush=True)
        seed += 1
    print(dict(outcomes))
    sys.exit(1 if outcomes["fault"] else 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
