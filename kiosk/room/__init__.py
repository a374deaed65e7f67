"""A room of cabinets on an MQTT broker.

The cabinet may open no network socket, so a second process, the bridge, talks to the broker. It
reads events straight from the ledger, which it never writes. For all else it asks the cabinet over
a Unix socket, and the cabinet only ever answers: it never waits for the bridge. The bridge must
stay under 30 MB, so what it imports holds no game, screen or coin device.
"""
