"""Prints the seconds of fastscapelib's stream power step: without a pit resolver, and with its faster one.

The arguments are a square of 32-bit heights, and how many steps to average.
"""

import math
import sys
import time
from typing import Any

import fastscapelib as fs
import numpy as np
import numpy.typing as npt


def seconds_a_step(source: npt.NDArray[np.float64], operators: list[Any], steps: int) -> float:
    side = len(source)
    grid = fs.RasterGrid([side, side], [1 / side, 1 / side], fs.NodeStatus.FIXED_VALUE)
    graph = fs.FlowGraph(grid, operators)
    eroder = fs.SPLEroder(graph, k_coef=0.01, area_exp=0.5, slope_exp=1, tolerance=1e-5)
    heights, area = source.copy(), np.empty_like(source)
    times = []
    for _ in range(steps + 1):
        start = time.perf_counter()
        graph.update_routes(heights)
        graph.accumulate(area, 1.0)
        heights -= eroder.erode(heights, area, 1.0)
        times.append(time.perf_counter() - start)
    # The first fills its cache of neighbours.
    return sum(times[1:]) / steps


def main() -> None:
    heights, steps = np.fromfile(sys.argv[1], np.float32).astype(np.float64), int(sys.argv[2])
    source = heights.reshape(math.isqrt(len(heights)), -1)
    resolvers = [
        [fs.SingleFlowRouter(), fs.MSTSinkResolver()],
        [fs.PFloodSinkResolver(), fs.SingleFlowRouter()],
    ]
    print(seconds_a_step(source, [fs.SingleFlowRouter()], steps))
    print(min(seconds_a_step(source, operators, steps) for operators in resolvers))


if __name__ == "__main__":
    main()
