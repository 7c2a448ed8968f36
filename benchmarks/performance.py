"""Every speed and memory figure in docs/measurements.md. It takes about 20 minutes on an idle machine."""

import json
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import line
import overhead
import throughput

if __name__ == "__main__":
    overhead.tau_data()
    for benchmark in (line, overhead, throughput):
        print(json.dumps({benchmark.__name__: benchmark.measure()}, indent=2), flush=True)
