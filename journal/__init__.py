"""The record: events, aggregates, the store and the use cases. Internal; use `import tarry`."""

import os

# eventsourcing imports whatever module TZINFO_TOPIC names, as it is itself imported.
_topic = os.environ.pop("TZINFO_TOPIC", None)
try:
    import eventsourcing.domain  # noqa: F401
finally:
    if _topic is not None:
        os.environ["TZINFO_TOPIC"] = _topic
