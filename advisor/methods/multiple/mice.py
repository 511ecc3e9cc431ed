"""Multiple imputation by chained equations (van Buuren 2018, algorithm 4.3; Scheffer 5.8.4).

Each imputation is the last sweep of its own chain, and every column model draws its parameters before its values.
"""

from advisor.methods.chained.choosing import agree_with_cox, choose_models, smooth_covariates
from advisor.methods.chained.column_models import Matching, Normal
from advisor.methods.chained.groups import by_group, moderators
from advisor.methods.chained.iterating import settled_chains
from advisor.methods.chained.sampler import Sampler, by_kind
from advisor.methods.chained.two_level.equations import TwoLevel
from advisor.methods.chained.two_level.layout import Layout, within_clusters
from advisor.methods.task import Multiple, Task
from advisor.missingness.findings.clusters import cluster_column


def run(task: Task) -> Multiple:
    cluster = cluster_column(task.table)
    task = within_clusters(task, cluster) if cluster else task
    # Groups imputed apart would each give a cluster an effect of its own.
    names = task.options.get("by") or (() if cluster else moderators(task))
    return by_group(task, names, _impute) if names and task.incomplete else _impute(task)


def _impute(task: Task) -> Multiple:
    numbers = Normal if task.options["numbers"] == "normal" else Matching
    sampler = Sampler(task, by_kind(task, numbers), proper=True, compatible=True)
    cluster = cluster_column(task.table)
    if task.options["numbers"] == "auto":
        agree_with_cox(sampler)
        smooth_covariates(sampler)
    levels = TwoLevel(sampler, Layout(task, cluster)) if cluster else None
    if levels:
        levels.draw_fixed_columns_once()
    if task.options["numbers"] == "auto":
        choose_models(sampler)
    if levels:
        levels.add_random_effects()
    return settled_chains(sampler)
