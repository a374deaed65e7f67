"""Joins the parts: drivers, the worker that owns cabinet and ledger, a front end, a script."""
