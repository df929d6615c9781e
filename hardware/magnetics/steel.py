"""How mild steel takes up flux, and saturates."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import PchipInterpolator

Array = NDArray[np.float64]

MU0 = 4e-7 * np.pi

# AISI 1010, as commonly tabulated for field solvers: H in A/m, and B in tesla.
CURVE = (
    (0, 0.0),
    (239, 0.2),
    (318, 0.32),
    (358, 0.4),
    (438, 0.501),
    (478, 0.561),
    (637, 0.791),
    (796, 0.931),
    (1114, 1.101),
    (1273, 1.202),
    (1592, 1.302),
    (2228, 1.403),
    (3183, 1.524),
    (4775, 1.626),
    (6366, 1.698),
    (7958, 1.73),
    (15916, 1.87),
    (31831, 1.99),
    (47746, 2.04),
    (63662, 2.07),
    (79578, 2.095),
    (159155, 2.2),
    (318310, 2.4),
)


def reluctivity(b: Array, hardness: float) -> tuple[Array, Array]:
    """H/B and dH/dB, each relative to air."""
    curve = _field_for_flux(hardness)
    b = np.maximum(b, 1e-9)
    return curve(b) / b, curve(b, 1)


@cache
def _field_for_flux(hardness: float) -> Any:
    h, b = np.array(CURVE).T * [[MU0], [1]]
    polarisation = np.append(b - h, [b[-1] - h[-1]] * 2)
    # Past its last point the steel is full, and takes further flux as air does.
    h = np.append(h, [1, 100]) * hardness
    return PchipInterpolator(polarisation + h, h)
