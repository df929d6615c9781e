"""The field of a disc magnet on a steel sheet, by axisymmetric finite elements.

Lengths are in millimetres and fields in tesla. z points from the sheet up to the magnet, and
is zero at the sheet's underside. The unknown is u = A / r, the vector potential over the
radius, which is smooth on the axis: Br = -r du/dz and Bz = 2u + r du/dr.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import RectBivariateSpline
from scipy.sparse import csc_array, diags_array
from scipy.sparse.linalg import splu
from skfem import Basis, ElementQuad2, MeshQuad

from hardware.magnetics.steel import MU0, Array, reluctivity

FAR = 600.0
NEWTON_STEPS = 80


@dataclass(frozen=True)
class Stack:
    """`gap` is whatever lies between magnet and steel: paper, glue and paint."""

    diameter: float = 20.0
    height: float = 1.0
    sheet: float = 0.2
    gap: float = 0.2
    remanence: float = 1.30
    recoil: float = 1.05  # the relative permeability of sintered neodymium
    hardness: float = 1.0  # how many times more field the sheet needs than AISI 1010
    sheet_radius: float = FAR


@dataclass(frozen=True)
class Field:
    stack: Stack
    pull: float  # newtons
    _below: RectBivariateSpline

    def axial(self, radius: ArrayLike, depth: float) -> Array:
        """Bz in millitesla, `depth` under the sheet. Positive is the sign under the centre."""
        r = np.abs(radius)
        return np.asarray(1e3 * (2 * self._below.ev(r, -depth) + r * self._below.ev(r, -depth, 1)))

    def radial(self, radius: ArrayLike, depth: float) -> Array:
        """Br in millitesla."""
        r = np.abs(radius)
        return np.asarray(-1e3 * r * self._below.ev(r, -depth, 0, 1))


def solve(stack: Stack, fineness: float = 1.0) -> Field:
    mesh = _mesh(stack, fineness)
    basis = Basis(mesh, ElementQuad2(), intorder=4)
    r, z = np.asarray(basis.mapping.F(basis.X)).reshape(2, -1)
    weight = r * basis.dx.ravel()
    to_radial, to_axial = _curl(basis, r)
    under_magnet = stack.sheet + stack.gap
    steel = (z > 0) & (z < stack.sheet) & (r < stack.sheet_radius)
    magnet = (z > under_magnet) & (z < under_magnet + stack.height) & (r < stack.diameter / 2)
    free = (basis.doflocs[0] < FAR - 1) & (np.abs(basis.doflocs[1]) < FAR - 1)

    u = np.zeros(basis.N)
    u[free] = _newton(stack, to_radial[:, free], to_axial[:, free], weight, steel, magnet)

    # Maxwell's stress on a plane between magnet and sheet, averaged over the gap.
    stress = ((to_axial @ u) ** 2 - (to_radial @ u) ** 2) / (2 * MU0)
    in_gap = (z > stack.sheet) & (z < under_magnet)
    pull = 2 * np.pi * 1e-6 * float(stress[in_gap] @ weight[in_gap]) / stack.gap
    return Field(stack, pull if stack.sheet else 0.0, _spline_below(basis, u))


def _newton(
    stack: Stack, to_radial: Any, to_axial: Any, weight: Array, steel: Any, magnet: Any
) -> Array:
    """Least magnetic energy. It is convex, so a step cut back to its lowest point is safe."""
    linear = weight * np.where(magnet, 1 / stack.recoil, 1.0) * ~steel
    stiffness = sum(part.T @ diags_array(linear) @ part for part in (to_radial, to_axial))
    load = to_axial.T @ (linear * magnet * stack.remanence)
    radial, axial, volume = to_radial[steel], to_axial[steel], weight[steel]

    def slope(u: Array) -> Array:
        br, bz = radial @ u, axial @ u
        secant = volume * reluctivity(np.hypot(br, bz), stack.hardness)[0]
        return np.asarray(stiffness @ u - load + radial.T @ (secant * br) + axial.T @ (secant * bz))

    def curvature(u: Array) -> Any:
        br, bz = radial @ u, axial @ u
        b = np.hypot(br, bz) + 1e-12
        secant, tangent = reluctivity(b, stack.hardness)
        along = diags_array(br / b) @ radial + diags_array(bz / b) @ axial
        across = diags_array(bz / b) @ radial - diags_array(br / b) @ axial
        total = stiffness + along.T @ diags_array(volume * tangent) @ along
        return csc_array(total + across.T @ diags_array(volume * secant) @ across)

    u = np.full(len(load), 1e-9)
    for _ in range(NEWTON_STEPS):
        downhill = -slope(u)
        factors = splu(curvature(u), "MMD_AT_PLUS_A", diag_pivot_thresh=0)
        step = factors.solve(downhill)
        if step @ downhill < 1e-9 * (load @ u):
            return np.asarray(u + step)
        short, long = 0.0, 1.5
        for _ in range(12):
            middle = (short + long) / 2
            short, long = (middle, long) if slope(u + middle * step) @ step < 0 else (short, middle)
        u = u + long * step
    raise ArithmeticError(f"The field did not settle for {stack}.")


def _curl(basis: Any, r: Array) -> tuple[Any, Any]:
    """The matrices that take u to Br and to Bz at every quadrature point."""
    shapes = [shape for (shape,) in basis.basis]
    points = np.tile(np.arange(r.size), len(shapes))
    nodes = np.repeat(basis.element_dofs.ravel(), basis.X.shape[1])
    radial = np.concatenate([-r * shape.grad[1].ravel() for shape in shapes])
    axial = np.concatenate([2 * np.ravel(shape) + r * shape.grad[0].ravel() for shape in shapes])
    return csc_array((radial, (points, nodes))), csc_array((axial, (points, nodes)))


def _mesh(stack: Stack, fineness: float) -> Any:
    """Finest at the magnet's rim and in the sheet, where the field changes fastest."""
    rim, under_magnet = stack.diameter / 2, stack.sheet + stack.gap
    top = under_magnet + stack.height
    least = min(max(stack.gap, 0.1), 0.3) / fineness
    growth = 1 + 0.35 / fineness

    def away(length: float, growth: float = growth) -> Array:
        steps = int(np.ceil(np.log1p(length / least * (growth - 1)) / np.log(growth)))
        spread = growth ** np.arange(steps + 1) - 1
        return np.asarray(length * spread / spread[-1])

    # The edge of the saturated patch is sharp, and lies somewhere within a few radii.
    near, gentle = 2.5 * rim + 8, 1 + 0.12 / fineness
    rs = [rim - away(rim), rim + away(near - rim, gentle), np.geomspace(near, FAR, 10)]
    rs.append(np.array([stack.sheet_radius]))
    zs = [-away(FAR), top + away(FAR - top, growth + 0.5)]
    layers = pairwise((0, stack.sheet, under_magnet, top))
    zs += [
        np.linspace(low, high, 1 + round(count * fineness))
        for (low, high), count in zip(layers, (2, 2, 4), strict=True)
    ]
    return MeshQuad.init_tensor(*(np.unique(np.concatenate(axis).round(6)) for axis in (rs, zs)))


def _spline_below(basis: Any, u: Array) -> RectBivariateSpline:
    places = basis.doflocs.round(7)
    (rs, columns), (zs, rows) = (np.unique(axis, return_inverse=True) for axis in places)
    grid = np.zeros((len(rs), len(zs)))
    grid[columns, rows] = u
    return RectBivariateSpline(rs, zs[zs <= 0], grid[:, zs <= 0])
