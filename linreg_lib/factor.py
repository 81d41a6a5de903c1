r"""The one door to the arithmetic: data or sums go in, and a :class:`Factor` comes out.

A Factor stands for the triangular factor of :math:`\Omega^{1/2} [X \; y]`,

.. math:: T = \begin{bmatrix} R & z \\ 0 & \rho \end{bmatrix}, \qquad
          R^\top R = X^\top \Omega X, \quad R \hat w = z, \quad \rho^2 = \mathrm{RSS},

and answers a few questions about it in float64. The statistics are written in terms
of those answers. This module alone chooses the route that gives them their digits.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from linreg_lib._arrays import Array, Data, Names, norm
from linreg_lib._inputs import numbers, shapes
from linreg_lib._inputs.snapshot import Snapshot, snapshot_of
from linreg_lib._precise import exact, leverage, round_off
from linreg_lib._precise.base import Factor as Factor
from linreg_lib._precise.dual import solve_dual
from linreg_lib._precise.moments import Moments as Moments
from linreg_lib._precise.powers import solve_polynomial
from linreg_lib._precise.rank import DependentColumnsError as DependentColumnsError
from linreg_lib._precise.refinement import solve_by_refinement
from linreg_lib._precise.shortcut import solve_by_shortcut
from linreg_lib._precise.slices import MAX_EXACT_COLUMNS as MAX_EXACT_COLUMNS
from linreg_lib._precise.sums import Sums as Sums
from linreg_lib._stored import stored_as

# With fewer columns and fewer multiplications, the exact route takes a millisecond.
_WIDE = 20
_LARGE = 200_000
# With more rows than this many times D², the exact route is as fast as refinement.
_MOST_REFINED_ROWS = 4

# Below this, a row's 1 − h needs a refit to have its digits.
_TINY_REST = 1e-6


class Leverages(NamedTuple):
    """What leaving out each row does. All keep their digits where h is nearly 1."""

    h: Array
    one_minus_h: Array
    # r/(1 − h), which is NaN if h is 1.
    loo_residuals: Array


@stored_as("factor with rows")
class FactorWithRows:
    """A :class:`Factor` and its rows, which can answer questions about each."""

    solution: Factor
    snapshot: Snapshot
    y: Array
    given_weights: Array | None

    @property
    def X(self) -> Array:
        """The rows that were fitted. For a polynomial they are the one column x."""
        return self.snapshot.get()

    @cached_property
    def weights(self) -> Array:
        """The weight of each row."""
        given = self.given_weights
        return np.ones(len(self.y)) if given is None else given

    @cached_property
    def complete(self) -> Factor:
        """A Factor that is accurate in more than its coefficients."""
        if self.solution.minimum is not None:
            return self.solution
        return _solve(Data(self.X, self.y, self.given_weights), coef_only=False)

    @cached_property
    def coef(self) -> Array:
        """The minimiser w, shape (D,)."""
        return self.solution.coef()

    @cached_property
    def R_inverse(self) -> Array:
        """R⁻¹, so that (XᵀΩX)⁻¹ = R⁻¹R⁻ᵀ."""
        return self.complete.R_inverse()

    @property
    def residual_norm(self) -> float:
        """√RSS, or 0 if the residuals are only the rounding of y."""
        return 0.0 if self.is_perfect else self.complete.residual_norm()

    @cached_property
    def residuals(self) -> Array:
        """y − Xw, not weighted."""
        return self._without_round_off(self.complete.residuals(self.X, self.y))

    @cached_property
    def is_perfect(self) -> bool:
        """Whether the rounding of y can account for the residuals."""
        with np.errstate(over="ignore", under="ignore"):
            y_norm = norm(self._weighted(self.y[:, None]))[0]
        length = self.complete.residual_norm()
        if not length or length > round_off.MOST_SHARE * y_norm:
            return not length
        residuals = self.complete.residuals(self.X, self.y)[self.weights > 0]
        return bool(norm(residuals) <= norm(self._y_errors))

    @cached_property
    def coef_round_off(self) -> Array:
        """The rounding of y in each coefficient that is nothing more, or else 0."""
        if not self.is_perfect:
            return np.zeros(len(self.coef))
        # Roundings that build up, as in a running sum, hide from the residuals.
        influence = self._weighted(self.influence())[self.weights > 0]
        bound = 8 * self._y_errors @ abs(influence)
        return np.where(abs(self.coef) < bound, bound, 0)

    def design(self) -> Array:
        """Return the design matrix's rows of positive weight, rounded to float64."""
        return self.solution.design(self.X[self.weights > 0])

    def Q(self) -> Array:
        """Return Ω^½XR⁻¹, whose columns are orthonormal, shape (N, D)."""
        return self._weighted(self.complete.times_R_inverse(self.X))

    def influence(self) -> Array:
        """Return Ω^½X(XᵀΩX)⁻¹, shape (N, D): how w changes with each entry of Ω^½y."""
        shares = self._weighted(self.complete.times_directions(self.X))
        shares *= norm(self.R_inverse, axis=1)
        return shares

    @cached_property
    def leverages(self) -> Leverages:
        """The squared length h of each row of Q, and what follows from it."""
        Q = self.Q()
        h = np.einsum("nj,nj->n", Q, Q)
        high = np.flatnonzero(h > leverage.HIGH)
        rest = 1 - np.minimum(h, leverage.HIGH)
        loo = self.residuals / rest
        if high.size:
            rest[high], loo[high] = self._without_high_rows(Q, high)
            h[high] = 1 - rest[high]
        return Leverages(h, rest, self._without_round_off(loo))

    def lost_with_rows(self) -> Array:
        """Return the unit vectors in the span of Q that lie in one row, as columns."""
        alone = np.flatnonzero(self.leverages.one_minus_h == 0)
        return np.equal.outer(np.arange(len(self.y)), alone)

    def lost_with_groups(self, group: Array) -> Array:
        """Return those that lie in one group. Its leverages add up to 1 or more."""
        Q = self.Q()
        totals = np.bincount(group, np.einsum("nj,nj->n", Q, Q))
        rows = np.flatnonzero(totals[group] > leverage.HIGH)
        return leverage.leave_out(Q, self._weighted(self.residuals), group, rows)[2]

    def without_groups(self, group: Array) -> tuple[Array, Array]:
        """Return each row's weighted error without its group, and the vectors lost."""
        r, rows = self._weighted(self.residuals), np.arange(len(group))
        errors, _, lost = leverage.leave_out(self.Q(), r, group, rows)
        return errors, lost

    @cached_property
    def _y_errors(self) -> Array:
        y = self.y[self.weights > 0]
        return round_off.rounding_errors(y, self.design(), self.coef)

    def _weighted(self, A: Array) -> Array:
        return A if self.given_weights is None else (np.sqrt(self.weights) * A.T).T

    def _without_round_off(self, residuals: Array) -> Array:
        if not self.is_perfect:
            return residuals
        return np.where(self.weights > 0, 0 * abs(residuals), residuals)

    def _without_high_rows(self, Q: Array, rows: Array) -> tuple[Array, Array]:
        """Return 1 − h and r/(1 − h) where h is too near 1 to subtract in float64."""
        X, y, weights = self.X, self.y, self.weights
        if isinstance(self.complete, exact.ExactFactor):
            return self.complete.left_out(X[rows], y[rows], weights[rows])
        r, each_row = self._weighted(self.residuals), np.arange(len(y))
        errors, rest, _ = leverage.leave_out(Q, r, each_row, rows)
        rest, loo = rest[rows], errors[rows] / np.sqrt(weights[rows])
        present = (X != 0) & (weights > 0)[:, None]
        has_own_column = present[rows][:, present.sum(axis=0) == 1].any(axis=1)
        rest[has_own_column], loo[has_own_column] = 0, np.nan
        for k in np.flatnonzero((rest < _TINY_REST) & ~has_own_column):
            n = rows[k]
            try:
                refit = _solve(Data(X, y, weights * (each_row != n)), coef_only=False)
            except DependentColumnsError:
                rest[k], loo[k] = 0, np.nan
            else:
                spread = float(norm(refit.times_R_inverse(X[[n]])[0]))
                rest[k] = 1 / (1 + weights[n] * spread * spread)
                loo[k] = refit.residuals(X[[n]], y[[n]])[0]
        return rest, loo


def factorise(data: Data, degree: int | None = None) -> FactorWithRows:
    """Factorise a least-squares problem, or name its dependent columns.

    With a degree, the columns are the unrounded powers of the one column of X.
    """
    n_rows = shapes.count_observations(data.y, data.weights)
    shapes.require_enough_rows(n_rows, data.X.shape[1])
    if degree is None:
        solution = _solve(data, coef_only=True)
    else:
        solution = solve_polynomial(data, degree)
    weights = None if data.weights is None else data.weights.copy()
    return FactorWithRows(solution, snapshot_of(data.X), data.y.copy(), weights)


def factorise_columns(X: Array, names: Names) -> Factor:
    """Factorise X alone, or name its dependent columns. Its z and ρ are 0."""
    shapes.require_enough_rows(*X.shape)
    return _solve(Data(X, np.zeros(len(X)), None, names), coef_only=False)


def factorise_with_prior(
    data: Data, prior_var: Array, noise_var: float, *, coef_only: bool = False
) -> Factor:
    """Factorise with σ²/α² added to the diagonal of XᵀX."""
    n_rows, n_columns = data.X.shape
    with np.errstate(over="ignore", under="ignore"):
        penalty = noise_var / prior_var
    quick: Factor | None = None
    if n_columns > max(n_rows, _WIDE):
        quick = solve_dual(data, penalty, coef_only=coef_only)
    if not quick and n_columns <= shapes.MAX_COLUMNS:
        tolerance = 1e-12 if coef_only else 1e-9
        quick = _solve_in_float64(data, penalty, coef_only, tolerance)
    if quick:
        return quick
    numbers.require_finite("X", data.X, data)
    return exact.solve_with_prior(data, prior_var, noise_var)


def _solve(data: Data, *, coef_only: bool) -> Factor:
    if quick := _solve_in_float64(data, None, coef_only, 1e-12):
        return quick
    numbers.require_finite("X", data.X, data)
    return exact.solve_exactly(data.X[None], data.y, data.weights, data.names)


def _solve_in_float64(
    data: Data, penalty: Array | None, coef_only: bool, tolerance: float
) -> Factor | None:
    """Try the shortcut and then refinement, where either would save time."""
    n_rows, n_columns = data.X.shape
    is_wide = n_columns >= _WIDE
    if not is_wide and n_rows * max(n_columns, 2) ** 2 < _LARGE:
        return None
    quick = solve_by_shortcut(data, penalty, coef_only=coef_only, tolerance=tolerance)
    if quick or not is_wide or n_rows > _MOST_REFINED_ROWS * n_columns**2:
        return quick
    return solve_by_refinement(data, penalty, coef_only=coef_only)
