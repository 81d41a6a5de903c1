"""The shortcut: centred normal equations in float64, if an error estimate allows."""

from collections.abc import Callable
from functools import partial

import numpy as np

from linreg_lib._arrays import Array, Data
from linreg_lib._precise.base import Factor, inverse_cholesky, is_accurate
from linreg_lib._precise.twofold import EPSILON, halves
from linreg_lib._stored import stored_as

Term = Callable[[Array, Array], Array]

_BLOCK_ROWS = 4096
_RUN_ROWS = 64
_SAMPLE_ROWS = 256
# A column is worth centring, or steady enough to centre by, if its mean is so many
# standard deviations from 0.
_LEAST_MEAN = 1.5

# The errors of inner products, over the lengths of their two vectors. They allow
# for repeated values, whose roundings add up instead of averaging out.
_GRAM_ERROR = 32 * EPSILON
_MOMENT_ERROR = 4 * EPSILON
# Even a coefficient far below the noise must have this relative accuracy.
_ENTRY_TOLERANCE = 1e-8
# The pivot's coefficient is a difference of larger terms, so it may lose this factor.
_PIVOT_ALLOWANCE = 100
# Centring that leaves less of a column than this may have rounded what is left.
_LEAST_SHARE_LEFT = 1e-8


@stored_as("centring")
class Centring:
    """Subtract ratios[j] times one column, the pivot, from each column j of [X y].

    The pivot is the steadiest column: the intercept, if there is one. The ratios need
    not be the true means. They have 26 bits, so that only the differences round.
    """

    pivot: int
    ratios: Array

    def columns(self, X: Array) -> Array:
        """Return the centred X."""
        return self._subtract(X, X, self.ratios[:-1])

    def targets(self, X: Array, y: Array) -> Array:
        """Return the centred y."""
        return self._subtract(y, X, self.ratios[-1])

    def restore(self, A: Array) -> Array:
        """Turn rows for the centred columns into rows for the columns of X."""
        restored = A.copy()
        restored[self.pivot] -= self.ratios[:-1] @ A
        return restored

    def coef(self, w: Array) -> Array:
        """Turn the coefficients for the centred X and y into those for X and y."""
        return self.restore(w) + self.ratios[-1] * (np.arange(len(w)) == self.pivot)

    def _subtract(self, A: Array, X: Array, ratios: Array) -> Array:
        if not ratios.any():
            return A
        if (X[:, self.pivot] == 1).all():
            return A - ratios
        high, low = halves(X[:, self.pivot])
        return A - np.multiply.outer(high, ratios) - np.multiply.outer(low, ratios)


@stored_as("shortcut")
class ShortcutFactor(Factor):
    """A solution in float64, for the centred columns."""

    w: Array
    inverse: Array
    minimum: float | None
    centring: Centring

    def coef(self) -> Array:
        return self.centring.coef(self.w)

    def R_inverse(self) -> Array:
        return self.centring.restore(self.inverse)

    def log_det_R(self) -> float:
        return -np.log(self.inverse.diagonal()).sum()

    def times_R_inverse(self, X: Array) -> Array:
        return self.centring.columns(X) @ self.inverse

    def residuals(self, X: Array, y: Array) -> Array:
        return self.centring.targets(X, y) - self.centring.columns(X) @ self.w


@np.errstate(all="ignore")
def solve_by_shortcut(
    data: Data, penalty: Array | None, *, coef_only: bool, tolerance: float
) -> ShortcutFactor | None:
    """Minimise RSS + Σ penalty·w², or return None if the error may be too large."""
    centring = _choose_centring(data)
    add_up = partial(_add_up, data, penalty, centring)
    sums = add_up(_normal_equations)
    has_y = bool(sums[-1, -1]) or data.y.any()
    # NaN, infinity, overflow and underflow all stop here.
    squares = sums.diagonal() if has_y else sums.diagonal()[:-1]
    if not ((squares > 1e-140) & (squares < 1e140)).all():
        return None
    lengths, y_length = np.split(np.sqrt(sums.diagonal()), [-1])
    removed = abs(centring.ratios) * lengths[centring.pivot]
    if (_LEAST_SHARE_LEFT * removed > np.append(lengths, y_length)).any():
        return None

    # From here on, every column has length 1.
    R_inverse = inverse_cholesky(sums[:-1, :-1] / lengths / lengths[:, None])
    if R_inverse is None:
        return None
    inverse = R_inverse @ R_inverse.T
    gain = np.linalg.norm(inverse, axis=1)
    if not gain.max() < 1e8:
        return None
    z = sums[-1, :-1] / lengths @ R_inverse
    w, rss = R_inverse @ z, sums[-1, -1] - z @ z
    size = y_length[0] + np.linalg.norm(w)
    error = gain * (_GRAM_ERROR * np.linalg.norm(w) + _MOMENT_ERROR * size)
    rss_error = _GRAM_ERROR * size**2

    def is_enough(w: Array, error: Array, rss: float) -> bool:
        """Judge the scaled coefficients of X itself, from the centred columns' own."""
        pivot, ratios = centring.pivot, centring.ratios[:-1]
        w, error = centring.coef(w / lengths) * lengths, error.copy()
        carried = np.linalg.norm(ratios * error / lengths) * lengths[pivot]
        error[pivot] += carried
        has_own_digits = (error <= _ENTRY_TOLERANCE * abs(w)).all()
        error[pivot] -= carried * (1 - 1 / _PIVOT_ALLOWANCE)
        return bool(has_own_digits) and is_accurate(w, error / tolerance, rss)

    if (rss_error > tolerance * rss and not coef_only) or not is_enough(w, error, rss):
        # Refine once. Sums of residuals are small, and so are their errors.
        sums = add_up(lambda X, y: _moments(X, y - X @ (w / lengths)))
        gradient = sums[:-1] / lengths
        step = inverse @ gradient
        w, rss = w + step, sums[-1] - step @ gradient
        residual = np.sqrt(abs(rss))
        error = gain * (_GRAM_ERROR * np.linalg.norm(step) + _MOMENT_ERROR * residual)
        error += EPSILON * size * np.sqrt(inverse.diagonal())
        rss_error = 4 * EPSILON * size * residual
        if not is_enough(w, error, rss):
            return None

    has_rss = rss_error < tolerance * rss or not has_y
    minimum = float(rss) if has_rss and _GRAM_ERROR * gain.max() < tolerance else None
    if minimum is None and not coef_only:
        return None
    return ShortcutFactor(w / lengths, R_inverse / lengths[:, None], minimum, centring)


def _choose_centring(data: Data) -> Centring:
    """Estimate the means from a few rows spread through the table."""
    rows = slice(None, None, 1 + len(data.y) // _SAMPLE_ROWS)
    sample = np.column_stack([data.X[rows], data.y[rows]])
    if data.weights is not None:
        sample = sample[data.weights[rows] > 0]
    no_centring = Centring(0, np.zeros(sample.shape[1]))
    if not len(sample):
        return no_centring
    means = sample.mean(axis=0)
    steadiness = np.nan_to_num(abs(means) / sample.std(axis=0))
    pivot = int(np.argmax(steadiness[:-1]))
    if steadiness[pivot] < _LEAST_MEAN or (steadiness > _LEAST_MEAN).sum() < 2:
        return no_centring
    ratios = halves(means / means[pivot])[0]
    ratios[pivot] = 0
    if steadiness[:-1][ratios[:-1] != 0].max(initial=0) < _LEAST_MEAN:
        ratios[:-1] = 0
    return Centring(pivot, ratios)


def _add_up(data: Data, penalty: Array | None, centring: Centring, term: Term) -> Array:
    """Add up term(X, y) over the centred rows. A penalty is D more rows."""
    if penalty is not None:
        rows = Data(np.eye(len(penalty)), np.zeros(len(penalty)), penalty)
        return _add_up(data, None, centring, term) + _add_up(rows, None, centring, term)
    X, y, weights = data[:3]
    if len(y) > _BLOCK_ROWS:
        # Blocks stay in the cache, and adding them in pairs keeps their digits.
        middle = -(-len(y) // _BLOCK_ROWS) // 2 * _BLOCK_ROWS
        pair = [
            Data(X[rows], y[rows], None if weights is None else weights[rows])
            for rows in (slice(middle), slice(middle, None))
        ]
        return np.add(*(_add_up(half, None, centring, term) for half in pair))
    X, y = centring.columns(X), centring.targets(X, y)
    if weights is None:
        return term(X, y)
    return term(X * np.sqrt(weights)[:, None], y * np.sqrt(weights))


def _normal_equations(X: Array, y: Array) -> Array:
    """Return the Gram matrix of [X y]."""
    sums = np.empty((X.shape[1] + 1, X.shape[1] + 1))
    sums[:-1, :-1] = X.T @ X
    sums[-1] = sums[:, -1] = _moments(X, y)
    return sums


def _moments(X: Array, y: Array) -> Array:
    """Return Xᵀy and yᵀy, summed in runs too short to gather much error."""
    end = len(y) - len(y) % _RUN_ROWS
    X_runs = X[:end].reshape(-1, _RUN_ROWS, X.shape[1])
    runs = y[:end].reshape(-1, 1, _RUN_ROWS) @ X_runs
    moments = runs[:, 0].T.copy().sum(axis=1) + y[end:] @ X[end:]
    return np.append(moments, (y * y).sum())
