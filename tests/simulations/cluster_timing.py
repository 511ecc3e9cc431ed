"""CPU seconds to impute a clustered table and pool a mixed model: python -m tests.simulations.cluster_timing"""

from time import process_time

import advisor
from tests.clustered import measurements

OPTIONS = {"cluster": "school", "model": "y ~ x + b + w", "m": 5, "iterations": 10, "yes": True}

if __name__ == "__main__":
    for warming, clusters in enumerate((14, 14, 1400, 14000)):
        frame = measurements(1, clusters=clusters)
        for method in ("mice", "multilevel-da"):
            started = process_time()
            advisor.impute(frame, method=method, **OPTIONS).estimates.to_frame()
            if warming:
                print(f"{len(frame):,} rows, {method}: {process_time() - started:.2f}", flush=True)
