"""Prints the best seconds of one of OpenCV's filters on one thread, with its results written to reused arrays.

The arguments are a square of 32-bit floats, and `blur` with a deviation in pixels, `distance` or `islands`.
"""

import math
import sys
import timeit
from collections.abc import Callable

import cv2
import numpy as np
import numpy.typing as npt

Picture = npt.NDArray[np.float32]


def blur(picture: Picture, deviation: float) -> Callable[[], object]:
    # Three boxes of this width have that deviation.
    side = round(math.sqrt(4 * deviation**2 + 1)) | 1
    first, second = np.empty_like(picture), np.empty_like(picture)
    passes = [(picture, first), (first, second), (second, first)]
    return lambda: [cv2.blur(source, (side, side), result) for source, result in passes]


def distance(picture: Picture) -> Callable[[], object]:
    sides = [(picture < 0.5).astype(np.uint8), (picture >= 0.5).astype(np.uint8)]
    outside, inside = np.empty_like(picture), np.empty_like(picture)

    def run() -> object:
        for mask, result in zip(sides, [outside, inside], strict=True):
            cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE, result)
        return cv2.subtract(outside, inside, outside)

    return run


def islands(picture: Picture) -> Callable[[], object]:
    mask, labels = (picture >= 0.5).astype(np.uint8), np.empty(picture.shape, np.int32)
    return lambda: cv2.connectedComponents(mask, labels, 4)


def main() -> None:
    cv2.setNumThreads(1)
    values = np.fromfile(sys.argv[1], np.float32)
    picture = values.reshape(math.isqrt(len(values)), -1)
    if sys.argv[2] == "blur":
        run = blur(picture, float(sys.argv[3]))
    else:
        run = {"distance": distance, "islands": islands}[sys.argv[2]](picture)
    print(min(timeit.repeat(run, number=1, repeat=3)))


if __name__ == "__main__":
    main()
