"""Holds the table of what loads where, in docs/textures.md, to the readers of three.js, Godot and Bevy."""

import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

from common import HERE, ROOT, godot, godot_reports, noiseloom

ENGINES = ["three.js", "Godot", "Bevy"]
# The red and green of `every_type.ron`, as they are and as sRGB.
LINEAR, SRGB = (0.25, 0.5), (0.537, 0.735)
GODOT_CLASSES = {6: "Cubemap", 4: "ImageTexture3D"}


class Case(NamedTuple):
    file: Path
    output: str
    flags: list[str]
    # The table's cell for each engine.
    claims: dict[str, str]

    def layers(self) -> int:
        return 6 if "cube" in self.flags else 4 if "--size" in self.flags else 1

    def __str__(self) -> str:
        return " ".join([self.file.suffix, self.output, *self.flags])


def cases_in_table(folder: Path) -> list[Case]:
    section = (ROOT / "docs/textures.md").read_text().split("## What loads where")[1].split("\n## ")[0]
    rows = [
        [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in section.splitlines() if line.startswith("| `")
    ]
    return [
        Case(folder / f"{row}-{output}.{extension}", output, flags.split(), dict(zip(ENGINES, claims, strict=True)))
        for row, (extension, outputs, flags, *claims) in enumerate(rows)
        for output in outputs.split(", ")
    ]


def by_layers(command: list[str | Path], cases: list[Case]) -> list[bool]:
    """Runs a reader that prints how many faces or slices it finds in each file."""
    run = subprocess.run([*command, *(case.file for case in cases)], capture_output=True, text=True, check=True)
    return [int(found) == case.layers() for found, case in zip(run.stdout.split(), cases, strict=True)]


def in_three(cases: list[Case]) -> list[bool]:
    return by_layers(["node", ROOT / "scripts/browser/loaders.mjs"], cases)


def in_bevy(cases: list[Case]) -> list[bool]:
    manifest = ROOT / "examples/bevy/Cargo.toml"
    return by_layers(["cargo", "run", "--manifest-path", manifest, "--example", "read_textures", "--"], cases)


def in_godot(cases: list[Case]) -> list[bool]:
    def is_right(case: Case, report: dict[str, Any] | None) -> bool:
        if report is None or case.layers() > 1:
            return report is not None and report["class"] == GODOT_CLASSES[case.layers()]
        holds_floats = case.file.suffix == ".exr" or "32" in case.flags
        expected = SRGB if case.output == "Color" and not holds_floats else LINEAR
        return all(abs(report["first"][at] - expected[at]) < 0.01 for at in range(1 if case.output == "Float" else 2))

    project = cases[0].file.parent
    (project / "project.godot").write_text("config_version=5\n")
    godot(project, "--import")
    reports, _ = godot_reports(project, [case.file.name for case in cases])
    return [is_right(case, reports[case.file.name]) for case in cases]


def main(folder: Path) -> int:
    cases, faults = cases_in_table(folder), []
    for case in cases:
        size = [] if "--size" in case.flags else ["--size", "16"]
        noiseloom("render", HERE / "every_type.ron", "--output", case.output, *size, *case.flags, "-o", case.file)
    for engine, loads in zip(ENGINES, [in_three, in_godot, in_bevy], strict=True):
        tried = [case for case in cases if case.claims[engine].startswith(("Yes", "No"))]
        outcomes = zip(tried, loads(tried), strict=True)
        faults += [
            f"{engine}, {case}: loads={found}"
            for case, found in outcomes
            if found != case.claims[engine].startswith("Yes")
        ]
        print(f"{engine}: files={len(tried)}")
    print(*faults, f"cells of the table that are wrong: {len(faults)}", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
