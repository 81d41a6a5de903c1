"""Least squares and Bayesian linear regression, right to the last digits."""

from linreg_lib import _unnumbered
from linreg_lib.anova import FTest as FTest
from linreg_lib.anova import f_test as f_test
from linreg_lib.bayes import Posterior as Posterior
from linreg_lib.bayes import Prediction as Prediction
from linreg_lib.bayes import map_estimate as map_estimate
from linreg_lib.bayes import posterior as posterior
from linreg_lib.classification import LogisticFit as LogisticFit
from linreg_lib.classification import logistic as logistic
from linreg_lib.correlated import GeneralisedFit as GeneralisedFit
from linreg_lib.correlated import gls as gls
from linreg_lib.features import polynomial_features as polynomial_features
from linreg_lib.features import spline_features as spline_features
from linreg_lib.features import with_intercept as with_intercept
from linreg_lib.fit import Fit as Fit
from linreg_lib.gaussian import Gaussian as Gaussian
from linreg_lib.gaussian import GaussianRegression as GaussianRegression
from linreg_lib.gaussian import fit_gaussian as fit_gaussian
from linreg_lib.least_squares import fit_polynomial as fit_polynomial
from linreg_lib.least_squares import ols as ols
from linreg_lib.least_squares import wls as wls
from linreg_lib.metrics import r2 as r2
from linreg_lib.metrics import rmse as rmse
from linreg_lib.model import LinearModel as LinearModel
from linreg_lib.online import OnlineLeastSquares as OnlineLeastSquares
from linreg_lib.projection import PartialRegression as PartialRegression
from linreg_lib.projection import hat_matrix as hat_matrix
from linreg_lib.projection import partial_regression as partial_regression
from linreg_lib.robust import HuberFit as HuberFit
from linreg_lib.robust import huber as huber
from linreg_lib.robust import quantile_regression as quantile_regression
from linreg_lib.solvers import condition_number as condition_number
from linreg_lib.solvers import solve_cholesky as solve_cholesky
from linreg_lib.solvers import solve_inverse as solve_inverse
from linreg_lib.solvers import solve_lu as solve_lu
from linreg_lib.solvers import solve_qr as solve_qr
from linreg_lib.solvers import solve_svd as solve_svd
from linreg_lib.sparsity import lasso as lasso
from linreg_lib.summary import Summary as Summary

__all__ = [name for name in dir() if callable(globals()[name])]

_unnumbered.answer_to_old_names()
