"""Exact returns and best plays. numpy is imported only by the modules that compute with it."""

import os

# The matrices are small. More threads only slow numpy's import, and take the screen's core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
