"""More columns than rows, with a prior: the N × N route against exact arithmetic."""

import math
import tracemalloc

import numpy as np
import pytest

import linreg_lib as lr
from benchmarks.rational import inverse, rational
from linreg_lib._arrays import Data
from linreg_lib._precise.dual import solve_dual
from tests.oracle import assert_close, assert_digits, no_warnings

pytestmark = no_warnings
N, D = 6, 60
RNG = np.random.RandomState(0)
Z, Y = RNG.standard_normal((N + 2, D)), 5 + RNG.standard_normal(N)
DESIGNS = {
    "plain": Z,
    "centred": Z - Z[:N].mean(axis=0),
    "centred counts": 2e4 * (Z - Z[:N].mean(axis=0)),
    "means of 100": Z + 100,
    "a Unix time": np.column_stack([1.75e9 + 1e6 * Z[:, 0], Z[:, 1:]]),
    "mixed units": Z * np.geomspace(1e-3, 1e3, D),
}
# To 30 digits, a variance of 1e40 is a flat prior.
FLAT = 1e40


def log_determinant(A):
    A, total = A.copy(), 0.0
    for j in range(len(A)):
        total += math.log(A[j, j])
        A[j + 1 :] -= np.outer(A[j + 1 :, j] / A[j, j], A[j])
    return total


@pytest.mark.parametrize(
    "prior", [(2, 2), (1e6, 1e6), (1e-9, 1e-9), (1e12, 2), (FLAT, 2)]
)
@pytest.mark.parametrize("design", DESIGNS)
def test_the_posterior_is_exact(design, prior):
    X_new = np.column_stack([np.ones(N + 2), DESIGNS[design]])
    X, variances = X_new[:N], np.array([prior[0]] + [prior[1]] * D, float)
    prior_var = np.where(variances == FLAT, np.inf, variances)
    assert solve_dual(Data(X, Y), 0.5 / prior_var, coef_only=True)

    rows, y = rational(X_new), rational(Y)
    cross = rows * rational(variances)
    K = cross[:N] @ rows[:N].T + rational(0.5 * np.eye(N))
    K_inverse = inverse(K)
    mean = y @ K_inverse @ cross[:N]
    k = cross @ rows[:N].T
    cov_f = cross @ rows.T - k @ K_inverse @ k.T

    post = lr.posterior(X, Y, prior_var=prior_var, noise_var=0.5)
    lengths = np.linalg.norm(X, axis=0)
    for found in post.mean, lr.map_estimate(X, Y, prior_var=prior_var, noise_var=0.5):
        assert_close(found * lengths, mean * rational(lengths), 11)
    prediction = post.predict(X_new)
    assert_close(prediction.mean, rows @ mean, 10)
    assert_digits(prediction.var_f, cov_f.diagonal(), 9)
    assert_close(prediction.cov_f, cov_f, 9)
    if prior[0] != FLAT:
        misfit = float(y @ K_inverse @ y)
        evidence = -(N * math.log(math.tau) + log_determinant(K) + misfit) / 2
        assert_digits(post.log_evidence, evidence, 9)


def test_centred_columns_so_large_that_rounding_k_loses_its_identity():
    X = 1e7 * DESIGNS["centred"][:N]
    rows = rational(X)
    mean = rational(Y) @ inverse(rows @ rows.T + rational(np.eye(N) / 4)) @ rows
    assert_close(solve_dual(Data(X, Y), np.full(D, 0.25), coef_only=True).w, mean, 11)


def test_the_covariance_and_the_draws_are_those_of_the_primal_form():
    cov = np.linalg.inv(Z[:N].T @ Z[:N] / 0.5 + np.eye(D) / 2)
    post = lr.posterior(Z[:N], Y, prior_var=2, noise_var=0.5)
    assert_close(post.cov, cov)
    noise = np.random.RandomState(0).standard_normal((D, 3))
    draws = post.sample(3, np.random.RandomState(0))
    assert_close(draws - post.mean, (np.linalg.cholesky(cov) @ noise).T, 11)


def test_memory_is_linear_in_the_number_of_columns():
    X = np.random.RandomState(0).standard_normal((N, 20_000))
    tracemalloc.start()
    post = lr.posterior(X, Y, prior_var=1, noise_var=1)
    mean = post.predict(X).mean
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * X.nbytes
    assert_close(mean, Y - np.linalg.solve(X @ X.T + np.eye(N), Y))
    with pytest.raises(ValueError, match="limited to 5000"):
        _ = post.cov


def test_no_rows_leave_a_wide_prior():
    post = lr.posterior(Z[:0], [], prior_var=2, noise_var=0.5)
    assert_close(post.predict(Z).cov_f, 2 * Z @ Z.T)


def test_changing_the_rows_later_changes_nothing():
    X = Z[:N].copy()
    post = lr.posterior(X, Y, prior_var=2, noise_var=0.5)
    before = post.predict(Z).var_f
    X[:] = 0
    assert_digits(post.predict(Z).var_f, before, 15)


@pytest.mark.parametrize(
    ("entry", "prior_var", "message"),
    [
        (np.nan, 1, "missing value .* row 2, column 5999"),
        (1, np.inf, "6000 columns but only 6 rows"),
        (1, 1e30, "limited to 1000.*narrower prior"),
    ],
)
def test_what_cannot_be_solved_is_refused(entry, prior_var, message):
    X = np.tile(Z[:N], 100)
    X[2, -1] = entry
    with pytest.raises(ValueError, match=message):
        lr.posterior(X, Y, prior_var=prior_var, noise_var=1)
