"""Compares two CSV files by a key with datacompy on Polars, and reports its usage as bench/usage.js does."""
import json
import os
import resource
import sys
from importlib.metadata import version

import polars
from datacompy.polars import PolarsCompare

expected, actual, key = sys.argv[1:]
comparison = PolarsCompare(polars.read_csv(expected), polars.read_csv(actual), join_columns=key)
mismatched = len(comparison.intersect_rows) - comparison.count_matching_rows()
print(json.dumps({"name": f"datacompy {version('datacompy')} on Polars {polars.__version__}", "mismatched": mismatched}))

usage = resource.getrusage(resource.RUSAGE_SELF)
with open(os.environ["BENCH_USAGE"], "a") as file:
    print(json.dumps({"userCPUTime": usage.ru_utime * 1e6, "systemCPUTime": usage.ru_stime * 1e6, "maxRSS": usage.ru_maxrss}), file=file)
