"""Names for the kinds of array that are passed around."""

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.floating]
Integers = NDArray[np.integer]
Mask = NDArray[np.bool_]
