"""Standard errors for weighted estimating equations with a working assumption of independence."""

import numpy as np

from advisor.numerics.arrays import Floats, Rows

_FULL_LEVERAGE = 1e-9  # keeps the correction finite for a person who alone determines a coefficient


def influences(x: Floats, residuals: Floats, weights: Floats, variances: Floats, rows: Rows) -> Floats:
    """How far the coefficients would move without each person (Mancl and DeRouen 2001). The link is canonical.

    `rows` is the grid of people by visits, with -1 for a visit not seen. The sum of the squares is the sandwich
    estimate, less its downward bias, which large weights make severe.
    """
    root = np.sqrt(weights * variances)
    q, r = np.linalg.qr(x * root[:, None])
    own, scaled = np.vstack([q, 0 * q[0]])[rows], np.append(weights * residuals / root, 0)[rows]
    left = (1 + _FULL_LEVERAGE) * np.eye(rows.shape[1]) - own @ own.transpose(0, 2, 1)
    scores = (own * np.linalg.solve(left, scaled[..., None])).sum(axis=1)
    return np.asarray(np.linalg.solve(r, scores.T).T)


def sandwich_df(influence: Floats, most: float) -> Floats:
    """Satterthwaite's degrees of freedom for each column's sum of squares, few if a few people make up most of it."""
    squares = influence**2
    return np.asarray((2 * squares.sum(axis=0) ** 2 / (len(squares) * squares.var(axis=0))).clip(1, max(most, 1)))
