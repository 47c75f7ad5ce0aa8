"""The page's storage with no browser. Values pass through JSON, as they do there."""

import json


class FakeStorage:
    def __init__(self):
        self.records = {}

    def save(self, name, value, version=1):
        self.records[name] = {"version": version, "value": json.loads(json.dumps(value))}

    def load(self, name, version=1):
        found, value = self.load_up_to(name, version)
        return value if found == version else None

    def load_up_to(self, name, _newest):
        record = self.records.get(name, {"version": 0, "value": None})
        return record["version"], record["value"]
