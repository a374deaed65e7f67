"""ccTalk coin acceptors, bill validators and hoppers, which may all share one port.

Only `port_thread` does any I/O; the rest is handed its clock.
"""
