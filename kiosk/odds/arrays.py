"""Names for the kinds of array that the odds pass about."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Masks = NDArray[np.int8]  # of five places
Narrow = NDArray[np.int16]  # for a large table that is kept
Signs = NDArray[np.int8]
Sums = NDArray[Any]  # int64, or Python's own integers where those would overflow
