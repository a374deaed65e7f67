"""Runs the cabinet: joins the drivers, the rules, the ledger and a front end.

Everything goes one way. A driver puts a signal on the main loop's queue. The main loop turns it
into a job for the worker thread, where the dispatcher gives it to the service menu or to the
recorded cabinet, which steps and commits. The dispatcher then publishes one update, and passes on
whatever was asked of the hopper or the coach; their answers come back as later jobs. The main loop
hands the update to the front end, and what that has played back to the listeners, such as the
lamps. Only the worker touches the state or the ledger, and only the main thread draws, so neither
needs a lock and a slow disk never freezes the picture. `session` opens and closes it all.
"""
