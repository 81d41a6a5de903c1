"""The result of a least-squares fit."""

import math
from collections.abc import Iterator
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lib._arrays import Array, Names, RowLabels, centred, norm
from linreg_lib._inputs import labels, shapes
from linreg_lib._inputs.groups import group_numbers
from linreg_lib._result import Result, lazy
from linreg_lib.distributions import interval, two_sided_p
from linreg_lib.factor import FactorWithRows
from linreg_lib.summary import Summary, notes_on_columns, summarise, term_names

# The kinds of standard error: the argument that each needs, and its note in a summary.
_ERRORS = {
    "classical": (None, None),
    "hc3": (None, "HC3, which allows for unequal noise"),
    "jackknife": ("groups", "from the jackknife, which leaves out each group in turn"),
    "clustered": ("groups", "clustered by group, and too small if few groups matter"),
    "hac": ("lags", "Newey-West, which allows for correlation between nearby rows"),
}
# A smaller share of a coefficient's influence is the round-off of none.
_LEAST_SHARE = 1e-10
# Columns that were centred or rescaled in float64 may stray this far from a span.
_NESTING_TOLERANCE = 1e-6


class Fit(Result):
    r"""A least-squares fit, from :func:`ols`, :func:`wls` or :func:`fit_polynomial`.

    It is immutable, and computes its costlier parts when they are first asked for.
    Below, :math:`\omega_n` is the weight of row :math:`n` (1 in an unweighted
    fit), :math:`\Omega` is their diagonal matrix, and N counts the rows of
    positive weight. Arrays have an entry for every row, whatever its weight.
    :math:`R` is the triangular factor with :math:`R^\top R = X^\top \Omega X`.

    When N = D nothing is left to estimate the noise from: ``noise_var`` is NaN,
    and so is all that depends on it. Residuals that are only the rounding of y
    count as 0.

    The HC3, jackknife, clustered and Newey–West errors are NaN for a coefficient that
    leaving out one row, or one group, leaves undetermined. The fit absorbs that
    unit's noise, so the residuals cannot show how large it is.
    """

    coef: Array
    r"""The estimate :math:`\hat w`, shape (D,)."""
    n: int
    """The number N of rows of positive weight."""
    dof: int
    """The residual degrees of freedom, N − D."""

    _factor: FactorWithRows
    _names: Names
    # For a polynomial, the name of its one variable, which may be None.
    _variable: tuple[str | None] | None
    # The labels of the rows, if they came from pandas.
    _index: RowLabels

    def predict(self, X_new: ArrayLike) -> Array:
        r"""Return the fitted mean :math:`X_\text{new} \hat w`, shape (M,).

        Parameters
        ----------
        X_new
            Shape (M, D), with the columns of X. For a polynomial fit, values of x,
            shape (M,).
        """
        return self._factor.solution.times_coef(self._read(X_new))

    @lazy
    def weights(self) -> Array:
        r"""The row weights :math:`\omega_n`, all 1 in an unweighted fit, shape (N,)."""
        return self._factor.weights

    @lazy
    def fitted(self) -> Array:
        r"""The fitted values :math:`\hat y = X \hat w`, shape (N,)."""
        return self._factor.solution.times_coef(self._factor.X)

    @lazy
    def residuals(self) -> Array:
        r"""The residuals :math:`r = y - \hat y`, not weighted, shape (N,)."""
        return self._factor.residuals

    # How well it fits

    @lazy
    def rss(self) -> float:
        r"""The residual sum of squares, :math:`\sum_n \omega_n r_n^2`."""
        return 0.0 if self._factor.is_perfect else self._factor.complete.rss()

    @lazy
    def rmse(self) -> float:
        r"""The root mean squared error, :math:`\sqrt{\mathrm{RSS}/\sum_n \omega_n}`."""
        return self._factor.residual_norm / float(norm(np.sqrt(self.weights)))

    @lazy
    def r2(self) -> float:
        r""":math:`R^2` about the weighted mean of y, or NaN if y is constant."""
        deviations = np.sqrt(self.weights) * centred(self._factor.y, self.weights)
        return 1 - (self._factor.residual_norm / float(norm(deviations) or np.nan)) ** 2

    @lazy
    def adjusted_r2(self) -> float:
        r"""Adjusted :math:`R^2`, which is :math:`1 - (1 - R^2)(N - 1)/(N - D)`."""
        return 1 - (1 - self.r2) * (self.n - 1) / (self.dof or math.nan)

    @lazy
    def aic(self) -> float:
        r"""Akaike's information criterion, :math:`-2 \log L + 2D`. Lower is better.

        :math:`L` is the greatest Gaussian likelihood. As in statsmodels, the noise
        variance is not counted as a parameter. It is NaN when N = D.
        """
        return -2 * self._log_likelihood + 2 * len(self.coef)

    @lazy
    def bic(self) -> float:
        r"""The Bayesian information criterion, :math:`-2 \log L + D \log N`."""
        return -2 * self._log_likelihood + len(self.coef) * math.log(self.n)

    @lazy
    def noise_var_ml(self) -> float:
        r"""The maximum-likelihood noise variance, :math:`\mathrm{RSS}/N`."""
        return self.rss / self.n

    @lazy
    def noise_var(self) -> float:
        r"""The unbiased variance, :math:`\hat\sigma^2 = \mathrm{RSS}/(N - D)`."""
        return self.rss / (self.dof or math.nan)

    # How uncertain it is

    @lazy
    def cov(self) -> Array:
        r"""The covariance of ``coef``, shape (D, D).

        .. math:: \hat\sigma^2 (X^\top \Omega X)^{-1} = \hat\sigma^2 R^{-1} R^{-\top}
        """
        spread = self._noise_sd * self._factor.R_inverse
        with np.errstate(over="ignore"):
            return spread @ spread.T

    @lazy
    def stderr(self) -> Array:
        """The standard errors, square roots of the diagonal of ``cov``, shape (D,)."""
        return self._noise_sd * norm(self._factor.R_inverse, axis=1)

    @lazy
    def stderr_robust(self) -> Array:
        r"""HC3 standard errors, which allow for unequal noise, shape (D,).

        Their squares are the diagonal of :math:`\sum_n d_n d_n^\top`, where
        :math:`d_n` is the change in ``coef`` when row :math:`n` is left out:

        .. math:: d_n = (X^\top \Omega X)^{-1} x_n \omega_n \frac{r_n}{1 - h_n}
        """
        _, one_minus_h, loo = self._factor.leverages
        errors = np.sqrt(self.weights) * np.where(one_minus_h > 0, loo, 0)
        return norm(self._pulls(errors, self._factor.lost_with_rows()))

    def stderr_jackknife(self, groups: ArrayLike) -> Array:
        r"""Return standard errors from leaving out each group in turn, shape (D,).

        .. math:: \sqrt{\sum_g \big(\hat w_{(g)} - \hat w\big)^2}

        Here :math:`\hat w_{(g)}` is the estimate without group :math:`g`. They allow
        for any dependence within a group, such as a firm or a block of time. Use them
        with G − 1 degrees of freedom, for G groups. With one row to a group they are
        :attr:`stderr_robust`. Nothing is refitted, so many groups cost little.

        Parameters
        ----------
        groups
            Each row's group, shape (N,), as numbers or as text.
        """
        group, _ = group_numbers(groups, self.weights, self._index)
        pulls = self._pulls(*self._factor.without_groups(group))
        return norm(_group_sums(pulls, group))

    def stderr_clustered(self, groups: ArrayLike) -> Array:
        r"""Return standard errors that allow for dependence within groups, shape (D,).

        With :math:`u_g = (X^\top \Omega X)^{-1} \sum_{n \in g} x_n \omega_n r_n` for
        each of the G groups, their squares are the diagonal of

        .. math:: \frac{G}{G - 1} \, \frac{N - 1}{N - D} \sum_g u_g u_g^\top

        They are too small when few groups carry a predictor's variation, however many
        groups there are. :meth:`stderr_jackknife` is safer.

        Parameters
        ----------
        groups
            Each row's group, shape (N,), as numbers or as text.
        """
        group, G = group_numbers(groups, self.weights, self._index)
        r = np.sqrt(self.weights) * self.residuals
        u = _group_sums(self._pulls(r, self._factor.lost_with_groups(group)), group)
        return math.sqrt(G / (G - 1) * (self.n - 1) / (self.dof or math.nan)) * norm(u)

    def stderr_hac(self, lags: int) -> Array:
        r"""Return Newey–West standard errors, for rows in time order, shape (D,).

        They allow for unequal noise, and for correlation between rows that are up to
        L apart. With :math:`u_n = (X^\top \Omega X)^{-1} x_n \omega_n r_n`, their
        squares are the diagonal of

        .. math:: \sum_{|n - m| \le L} \Big(1 - \frac{|n - m|}{L + 1}\Big) u_n u_m^\top

        Parameters
        ----------
        lags
            The largest lag L, from 0 to one less than the number of rows. Lags are
            counted in rows, so an index of dates that is out of order is refused.
        """
        L = shapes.whole_number("lags", lags, 0, len(self.weights) - 1)
        labels.require_time_order(self._index)
        r = np.sqrt(self.weights) * self.residuals
        u = self._pulls(r, self._factor.lost_with_rows())
        # In units of the classical standard errors, no product can overflow.
        u /= np.where(self.stderr > 0, self.stderr, 1)
        variance = np.einsum("nj,nj->j", u, u)
        for lag in range(1, L + 1):
            products = np.einsum("nj,nj->j", u[lag:], u[:-lag])
            variance += 2 * (1 - lag / (L + 1)) * products
        return self.stderr * np.sqrt(np.maximum(variance, 0))

    @lazy
    def t_values(self) -> Array:
        """Each coefficient over its standard error, shape (D,)."""
        return self._t_values(self.stderr)

    @lazy
    def p_values(self) -> Array:
        r"""Two-sided p-values for :math:`w_j = 0`, by :math:`t_{N-D}`, shape (D,)."""
        return two_sided_p(self.t_values, self.dof)

    @lazy
    def vif(self) -> Array:
        r"""The variance inflation factors :math:`1/(1 - R_j^2)`, shape (D,).

        :math:`R_j^2` comes from regressing column :math:`j` on the others. It is
        taken about the column's mean if the others can make a constant, as an
        intercept or a full set of indicators can, and otherwise about 0. A constant
        column gets NaN.
        """
        X, omega = self._factor.design(), self.weights[self.weights > 0]
        constant = (X[0] == X).all(axis=0)
        with np.errstate(over="ignore", invalid="ignore"):
            about_mean = constant.any() or self._others_make_a_constant(X)
            X = np.where(about_mean, centred(X, omega), X)
            lengths = norm(np.sqrt(omega)[:, None] * X)
            vif = (lengths * norm(self._factor.R_inverse, axis=1)) ** 2
        return np.where(constant, np.nan, vif)

    def conf_int(self, level: float = 0.95) -> Array:
        r"""Return :math:`\hat w_j \pm t\, \operatorname{se}(\hat w_j)`, shape (D, 2).

        Parameters
        ----------
        level
            The coverage, between 0 and 1. It sets the quantile :math:`t` of
            Student's distribution with N − D degrees of freedom.
        """
        return self._conf_int(self.stderr, level, self.dof)

    def confidence_interval(self, X_new: ArrayLike, level: float = 0.95) -> Array:
        r"""Return intervals for the mean at new inputs, shape (M, 2).

        .. math:: x^\top \hat w \pm
                  t\, \hat\sigma \sqrt{x^\top (X^\top \Omega X)^{-1} x}

        Parameters
        ----------
        X_new
            As in :meth:`predict`.
        level
            The coverage, between 0 and 1.
        """
        return self._interval_at(self._read(X_new), level, 0.0)

    def prediction_interval(
        self, X_new: ArrayLike, level: float = 0.95, weights: ArrayLike | None = None
    ) -> Array:
        r"""Return intervals for new observations, shape (M, 2).

        .. math:: x^\top \hat w \pm
                  t\, \hat\sigma \sqrt{\tfrac1\omega + \|R^{-\top} x\|^2}

        Parameters
        ----------
        X_new
            As in :meth:`predict`.
        level
            The coverage, between 0 and 1.
        weights
            The positive weights :math:`\omega` of the new observations, on the
            scale of the fit's own: one number, or shape (M,). A weighted fit
            needs them.
        """
        rows = self._read(X_new)
        is_weighted = self._factor.given_weights is not None
        omega = shapes.new_weights(weights, X_new, required=is_weighted)
        return self._interval_at(rows, level, omega**-0.5)

    def summary(
        self,
        level: float = 0.95,
        errors: str = "classical",
        *,
        groups: ArrayLike | None = None,
        lags: int | None = None,
    ) -> Summary:
        """Return a table of the coefficients, for a terminal or a notebook.

        Parameters
        ----------
        level
            The coverage of its confidence intervals, between 0 and 1.
        errors
            ``"classical"`` for :attr:`stderr`, ``"hc3"`` for :attr:`stderr_robust`,
            or ``"jackknife"``, ``"clustered"`` or ``"hac"`` for the method of that
            name. Tests and intervals use Student's t with N − D degrees of freedom,
            or with G − 1 for G groups.
        groups
            Each row's group, for ``"jackknife"`` and ``"clustered"``.
        lags
            The largest lag, for ``"hac"``.
        """
        errors, dof = _kind_of_errors(errors, groups=groups, lags=lags), self.dof
        if groups is not None:
            dof = group_numbers(groups, self.weights, self._index)[1] - 1
            stderr = getattr(self, f"stderr_{errors}")(groups)
        elif lags is not None:
            stderr = self.stderr_hac(lags)
        else:
            stderr = self.stderr_robust if errors == "hc3" else self.stderr
        t, ends = self._t_values(stderr), self._conf_int(stderr, level, dof)
        estimates = np.column_stack([self.coef, stderr, t, ends])
        footer = (
            f"N = {self.n}, degrees of freedom = {dof}, "
            f"noise sd = {self._noise_sd:.4g}, R-squared = {self.r2:.4f}"
        )
        terms = term_names(self._names, len(self.coef))
        notes = self._notes(terms, errors, stderr)
        return summarise(terms, estimates, level, dof, footer, *notes)

    # What each row does to it

    @lazy
    def leverage(self) -> Array:
        r"""The hat matrix's diagonal, shape (N,).

        .. math:: h_n = \omega_n x_n^\top (X^\top \Omega X)^{-1} x_n

        These lie between 0 and 1, and sum to D.
        """
        return self._factor.leverages.h

    @lazy
    def loo_residuals(self) -> Array:
        r"""Each row's error in a fit without it, :math:`r_n/(1 - h_n)`, shape (N,).

        NaN for a row of leverage 1, without which there is no fit.
        """
        return self._factor.leverages.loo_residuals

    @lazy
    def standardized_residuals(self) -> Array:
        r"""Each residual over its standard error, shape (N,).

        .. math:: \frac{\sqrt{\omega_n}\, r_n}{\hat\sigma \sqrt{1 - h_n}}

        NaN for a row of leverage 1, and for every row of a perfect fit.
        """
        return self._loo_over_noise * np.sqrt(self._factor.leverages.one_minus_h)

    @lazy
    def cooks_distance(self) -> Array:
        r"""How far the fit moves when each row is left out, shape (N,).

        .. math:: \frac{\omega_n r_n^2}{\hat\sigma^2 (1 - h_n)^2} \frac{h_n}{D}

        NaN for a row of leverage 1, and for every row of a perfect fit.
        """
        return self._loo_over_noise**2 * self.leverage / len(self.coef)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_index": labels.plain_labels(self._index)}

    def _pulls(self, errors: Array, lost: Array) -> Array:
        """Return each row's pull on ``coef``, given its weighted error, shape (N, D).

        This is the rule of every sandwich. The columns of ``lost`` are the directions
        of y that one unit alone determines, and a coefficient with a share in one is
        NaN. The largest shares always count, since some coefficient must have one.
        """
        influence = self._factor.influence()
        shares = abs(lost.T @ influence) / norm(self._factor.R_inverse, axis=1)
        least = np.minimum(_LEAST_SHARE, shares.max(axis=1, keepdims=True) / 1000)
        influence[:, (shares > least).any(axis=0)] = np.nan
        return influence * errors[:, None]

    def _notes(self, terms: tuple[str, ...], kind: str, stderr: Array) -> Iterator[str]:
        """Yield what a reader of the summary must know."""
        argument, description = _ERRORS[kind]
        if description:
            yield f"Standard errors are {description}."
        if description and (unknown := list(compress(terms, np.isnan(stderr)))):
            unit = "group" if argument == "groups" else "row"
            yield f"Undetermined if one {unit} is left out: {labels.listed(unknown)}."
        if self._noise_sd == 0:
            yield (
                "The fit is perfect, up to the rounding of y, so there is no noise to "
                "test the coefficients against."
            )
        yield from notes_on_columns(terms, self.vif, self._factor.design())

    def _others_make_a_constant(self, X: Array) -> Array:
        """Regress 1 on the columns, and find those that a perfect fit does without."""
        w = self._factor.R_inverse @ (np.sqrt(self.weights) @ self._factor.Q())
        return (abs(X @ w - 1).max() < 1e-8) & (abs(X * w).max(axis=0) < 1e-8)

    @property
    def _loo_over_noise(self) -> Array:
        return np.sqrt(self.weights) * self.loo_residuals / (self._noise_sd or math.nan)

    @property
    def _noise_sd(self) -> float:
        return self._factor.residual_norm / math.sqrt(self.dof or math.nan)

    @property
    def _log_likelihood(self) -> float:
        if not self._factor.residual_norm:
            return math.inf if self.dof else math.nan
        log_noise_var = 2 * math.log(self._factor.residual_norm) - math.log(self.n)
        log_weights = float(np.log(self.weights[self.weights > 0]).sum())
        return (log_weights - self.n * (math.log(math.tau) + log_noise_var + 1)) / 2

    def _t_values(self, stderr: Array) -> Array:
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(self._factor.coef_round_off, np.nan, self.coef / stderr)

    def _conf_int(self, stderr: Array, level: float, dof: int) -> Array:
        round_off = np.outer(self._factor.coef_round_off, [-1, 1])
        return interval(self.coef, stderr, level, dof) + round_off

    def _interval_at(self, rows: Array, level: float, noise: Array | float) -> Array:
        """Return intervals at new rows, whose own noise is given in units of σ."""
        line = norm(self._factor.complete.times_R_inverse(rows), axis=1)
        stderr = self._noise_sd * np.hypot(noise, line)
        return interval(self._factor.solution.times_coef(rows), stderr, level, self.dof)

    def _read(self, X_new: ArrayLike) -> Array:
        if self._variable:
            return shapes.new_inputs(X_new, *self._variable)
        return shapes.new_rows("X_new", X_new, len(self.coef), self._names)


def require_nested(smaller: Fit, larger: Fit) -> None:
    """Refuse two fits unless they share their rows, and one spans the other."""
    if not (isinstance(smaller, Fit) and isinstance(larger, Fit)):
        raise TypeError("f_test needs two fits from ols, wls or fit_polynomial.")
    shares = [fit.weights / fit.weights.max() for fit in (smaller, larger)]
    same_y = np.array_equal(smaller._factor.y, larger._factor.y)
    if not (same_y and np.allclose(shares[0], shares[1], rtol=1e-12, atol=0)):
        what = "weights" if same_y else "responses"
        raise ValueError(
            f"The fits are not on the same rows: their {what} differ. Fit both models "
            "to the same data, dropping any row with a missing value from both."
        )
    labels.require_same_rows(smaller_fit=smaller._index, larger_fit=larger._index)
    if len(smaller.coef) >= len(larger.coef):
        raise ValueError(
            f"The fits are not nested: smaller_fit has {len(smaller.coef)} columns, "
            f"and larger_fit {len(larger.coef)}. Pass the one with fewer columns first."
        )
    Q0, Q1 = smaller._factor.Q(), larger._factor.Q()
    if norm(Q0 - Q1 @ (Q1.T @ Q0)).max() > _NESTING_TOLERANCE:
        raise ValueError(
            "The fits are not nested: smaller_fit has a column that is no combination "
            "of larger_fit's. Compare such models by aic or by cross-validation."
        )


def _kind_of_errors(errors: str, **arguments: object) -> str:
    """Return the kind's name, if it came with the argument that it needs, alone."""
    if (kind := str(errors).lower()) not in _ERRORS:
        raise ValueError(f"errors must be one of {list(_ERRORS)}, not {errors!r}.")
    for name, value in arguments.items():
        users = [repr(other) for other in _ERRORS if _ERRORS[other][0] == name]
        if (value is not None) != (_ERRORS[kind][0] == name):
            raise ValueError(f"Pass {name} if and only if errors={' or '.join(users)}.")
    return kind


def _group_sums(A: Array, group: Array) -> Array:
    return np.array([np.bincount(group, column) for column in A.T]).T
