"""The approximate Bayesian bootstrap within propensity groups (Scheffer 5.8.2).

Rows are grouped by their fitted chance of lacking the column. Within a group the observed values are resampled, and
the holes are drawn from that resample. Several incomplete columns take turns, as in chained equations.
"""

import numpy as np

from advisor.methods.chained.drawing import Drawer, Turn
from advisor.methods.chained.iterating import settled_chains
from advisor.methods.chained.sampler import Sampler
from advisor.methods.task import Multiple, Task
from advisor.numerics.arrays import Floats, bootstrap_weights
from advisor.numerics.categorical import Multinomial
from advisor.numerics.matching import draw_within


def run(task: Task) -> Multiple:
    class Chosen(PropensityGroups):
        groups = task.options["groups"]

    return settled_chains(Sampler(task, lambda column, block: Chosen, proper=True))


class PropensityGroups(Drawer):
    name = "approximate Bayesian bootstrap within propensity groups"
    groups: int | None = None
    _fit: Multinomial | None = None  # each sweep starts from the last one's

    def draw(self, turn: Turn, rng: np.random.Generator) -> Floats:
        donors, recipients = self.design(turn)
        x, lacking = np.vstack([donors, recipients]), np.repeat([0, 1], [len(donors), len(recipients)])
        if self._fit is None or len(self._fit.theta) != x.shape[1]:
            self._fit = Multinomial(lacking, x.shape[1])
        self._fit.fit(x, bootstrap_weights(len(x), rng))
        observed, missing = np.split((x @ self._fit.theta).round(9), [len(donors)])
        # Five groups leave about a tenth of the bias at any size, so by default their number grows with the holes.
        edges = _edges(observed, missing, self.groups or round(len(missing) ** 0.75), self.equation.donors)
        giving, taking = edges.searchsorted(observed, side="right"), edges.searchsorted(missing, side="right")
        resample = draw_within(giving, giving, np.ones(len(giving)), rng)
        # A resample of all k donors would vary by only (k - 1) / k as much as their mean does, so one is set aside.
        usable = np.ones(len(giving))
        usable[np.unique(giving, return_index=True)[1]] = 0.0
        return self.equation.observed[resample[draw_within(giving, taking, usable, rng)]]


def _edges(donors: Floats, recipients: Floats, groups: int, fewest: int) -> Floats:
    """Limits that split the recipients evenly, less those that would leave a group with too few donors."""
    edges = np.unique(np.sort(recipients)[np.ceil(np.arange(1, groups) / groups * (len(recipients) - 1)).astype(int)])
    kept, taken = [], 0
    for edge, below in zip(edges.tolist(), np.sort(donors).searchsorted(edges).tolist(), strict=True):
        if min(below - taken, len(donors) - below) >= fewest:
            kept.append(edge)
            taken = below
    return np.array(kept)
