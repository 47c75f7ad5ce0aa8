"""Reading what was recorded with the released version."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

DATA = Path(__file__).with_name("data")


def recorded(name):
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))


def restore_database(data_dir):
    """Put the released database where a site with this KABE_DATA_DIR looks for it."""
    with closing(sqlite3.connect(data_dir / "kabe.sqlite3")) as database, database:
        database.executescript((DATA / "database.sql").read_text("utf-8"))
        # A site drops jobs after a day, so these are made new again, and their runners long gone.
        database.execute("UPDATE jobs SET created_at = ?, lease_until = 0", [time.time()])
    return data_dir
