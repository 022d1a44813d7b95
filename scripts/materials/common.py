"""What the checks of materials share. Each is given an empty folder, and has `noiseloom` on its path."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Picture = NDArray[np.float64]

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
GALLERY = sorted(path.stem for path in (ROOT / "graphs/materials").glob("*.ron"))
# Graphs with what the gallery lacks: light above 1, opacity, a sphere, and missing maps.
ODD_GRAPHS = sorted(str(path) for path in HERE.glob("graphs/*.ron"))
# Those whose bumps are lit, and held against the slopes of their heights.
BUMPY = ["brick-wall", "cobblestones", "lava"]
# The least correlation of shading and slope. With the green flipped, it must be as far below 0.
LEAST_CORRELATION = 0.6


def noiseloom(*arguments: str | Path) -> None:
    run = subprocess.run(["noiseloom", *arguments], capture_output=True, text=True, check=False)
    if run.returncode != 0:
        raise RuntimeError(run.stderr)


def export(graphs: list[str], engine: str, size: int, folder: Path, *flags: str) -> None:
    noiseloom("material", *graphs, "--for", engine, "--size", str(size), "-o", folder, *flags)


def read(path: Path) -> Picture:
    samples = np.asarray(Image.open(path))
    return np.asarray(samples / np.iinfo(samples.dtype).max, np.float64)


def rendered(graph: str, output: str, size: int, folder: Path) -> Picture:
    """One output as `render` writes it, which owes nothing to the packing of a material."""
    path = folder / f"{Path(graph).stem}-{output}.png"
    noiseloom("render", graph, "--output", output, "--size", str(size), "-o", path)
    return read(path)


def leanings(heights: Picture) -> dict[str, Picture]:
    """How far the ground of a tile leans towards the picture's right, and towards its top, from -1 to 1."""
    # Ground faces the way that it falls, and rows count downwards.
    falls = {
        "right": np.roll(heights, 1, 1) - np.roll(heights, -1, 1),
        "top": np.roll(heights, -1, 0) - np.roll(heights, 1, 0),
    }
    return {side: np.tanh(fall / (2 * fall.std())) for side, fall in falls.items()}


def correlation(one: Picture, other: Picture) -> float:
    return float(np.corrcoef(one.ravel(), other.ravel())[0, 1])


def judge_lighting(label: str, right: float, top: float, flipped: float) -> bool:
    """Takes the correlations under a light from the right, from the top, and from the top with the green flipped."""
    print(f"{label}: right={right:.2f} top={top:.2f} flipped_green={flipped:.2f}")
    return min(right, top, -flipped) >= LEAST_CORRELATION


def godot(project: Path, *arguments: str, draws: bool = False) -> str:
    """Runs Godot in a project, and gives all that it printed."""
    program = os.environ.get("GODOT", "godot")
    command = ["xvfb-run", "--auto-servernum", program, "--audio-driver", "Dummy"] if draws else [program, "--headless"]
    run = subprocess.run(
        [*command, "--path", project, *arguments], capture_output=True, text=True, check=True, timeout=1200
    )
    return run.stdout + run.stderr


def godot_reports(project: Path, files: list[str]) -> tuple[dict[str, Any], str]:
    """What Godot has made of each of these files of a project, and all that it printed."""
    printed = godot(project, "--script", str(HERE / "godot_report.gd"), "--", *files)
    reports = [line.removeprefix("REPORT ") for line in printed.splitlines() if line.startswith("REPORT ")]
    return dict(map(json.loads, reports)), printed
