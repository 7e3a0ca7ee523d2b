"""Times SQLGlot's qualify for GuardSpeedBenchmark.

Reads {"schemas": {db: {table: {column: type}}}, "queries": [[db, sql]]} from the file that is
named, and prints its version, then for each query the nanoseconds to parse and to qualify.
"""

import json
import logging
import sys
import time

import sqlglot
from sqlglot.optimizer.qualify import qualify
from sqlglot.schema import MappingSchema

logging.disable(logging.CRITICAL)
with open(sys.argv[1], encoding="utf-8") as file:
    work = json.load(file)
schemas = {db: MappingSchema(tables, dialect="sqlite") for db, tables in work["schemas"].items()}


def measure(db, sql):
    start = time.perf_counter_ns()
    parsed = None
    try:
        tree = sqlglot.parse_one(sql, read="sqlite")
        parsed = time.perf_counter_ns()
        qualify(tree, schema=schemas[db], dialect="sqlite")
    except Exception:  # A refusal is a verdict too, and is timed like one.
        pass
    end = time.perf_counter_ns()
    return (parsed or end) - start, end - (parsed or end)


for query in work["queries"][:200]:
    measure(*query)
print(sqlglot.__version__)
for query in work["queries"]:
    print(*measure(*query))
