"""Running a method on a small table whose answer can be worked out without it."""

from unittest.mock import patch

import numpy as np
import pandas as pd

import advisor
from advisor.advice.rulebook import built_in

_ = np.nan


def run(method, table, options=None, **arguments):
    """Columns of numbers count as measurements, however few their values, unless `kinds` says otherwise."""
    frame = pd.DataFrame(table)
    kinds = dict.fromkeys(frame.select_dtypes("number"), "continuous") | arguments.pop("kinds", {})
    with resamples(3):
        return advisor.impute(frame, method=method, options=options, kinds=kinds, yes=True, **arguments)


def fills(method, table, options=None, column="y", **arguments):
    return run(method, table, options, **arguments).completed(0)[column][pd.DataFrame(table)[column].isna()].tolist()


def said(result):
    return " ".join(event.message for event in result.events)


def resamples(count):
    return patch.object(built_in(), "settings", built_in().settings.but(bootstrap_replicates=count))
