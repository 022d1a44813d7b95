"""Godot imports a project of exported materials, loads and draws them, and is then given a second export."""

import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
from common import (
    BUMPY,
    HERE,
    ODD_GRAPHS,
    correlation,
    export,
    godot,
    godot_reports,
    judge_lighting,
    leanings,
    read,
    rendered,
)
from PIL import Image

SIZE = 256
# The mean difference in levels that Godot's own compression may make to a colour.
MOST_COLOR_DIFFERENCE = 4
# Of Godot's Image.Format.
FIRST_COMPRESSED, RGTC_RG, BPTC_RGBA = 17, 21, 22
# What Godot must report of some properties. For a texture, it is the format.
EXPECTED: dict[str, dict[str, Any]] = {
    "lava": {
        "albedo_texture": BPTC_RGBA,
        "emission_texture": BPTC_RGBA,
        "normal_texture": RGTC_RG,
        "roughness_texture": BPTC_RGBA,
        "ao_texture": BPTC_RGBA,
        "roughness_texture_channel": 1,
        "metallic": 0,
        "heightmap_enabled": True,
        "heightmap_scale": 6,
    },
    "neon": {"emission_enabled": True, "emission_energy_multiplier": 8, "metallic_texture_channel": 2, "metallic": 1},
    "lattice": {"albedo_texture": BPTC_RGBA, "transparency": 2, "cull_mode": 2},
    "tinted glass & co": {"resource_name": "tinted glass & co", "transparency": 1, "texture_repeat": False},
    "moon": {"normal_texture": RGTC_RG, "heightmap_enabled": False, "albedo_texture": None},
}


def without_complaints(printed: str) -> str:
    # A virtual display has no vertical sync.
    complaints = [line for line in printed.splitlines() if re.search("ERROR|WARNING", line) and "V-Sync" not in line]
    assert not complaints, printed
    return printed


def import_and_report(project: Path, materials: list[str]) -> dict[str, Any]:
    texts = [(project / file).read_text() for file in materials]
    without_complaints(godot(project, "--import"))
    assert texts == [(project / file).read_text() for file in materials], "a material would count as edited"
    reports, printed = godot_reports(project, materials)
    without_complaints(printed)
    return {Path(file).stem: report for file, report in reports.items()}


def check_settings(project: Path, reports: dict[str, Any]) -> None:
    for name, properties in EXPECTED.items():
        for key, expected in properties.items():
            found = reports[name][key]
            assert (found["format"] if isinstance(found, dict) else found) == expected, f"{name}: {key} is {found}"
    for name, report in reports.items():
        text = (project / f"art/{name}.tres").read_text()
        assert f'uid="{report["uid"]}"' in text
        assert set(re.findall(r"^(\w+) = ", text, re.MULTILINE)) <= report.keys(), f"{name} has an unknown property"
        assert all(value["mipmaps"] for value in report.values() if isinstance(value, dict))
    assert reports["lava"]["heightmap_texture"]["format"] < FIRST_COMPRESSED


def is_drawn_rightly(name: str, drawn: Path) -> bool:
    expected = leanings(rendered(name, "height", SIZE, drawn.parent.parent))
    pairs = [("right", "right"), ("top", "top"), ("flipped", "top")]
    found = [correlation(read(drawn / f"{name}-{seen}.png")[..., 1], expected[side]) for seen, side in pairs]
    colors = read(drawn / f"{name}-color.png")[..., :3], rendered(name, "color", SIZE, drawn.parent.parent)
    difference = float(np.abs(colors[0] - colors[1]).mean() * 255)
    print(f"Godot, {name}: mean_color_difference={difference:.1f}")
    return judge_lighting(f"Godot, {name}", *found) and difference <= MOST_COLOR_DIFFERENCE


def check_second_export(project: Path, before: dict[str, Any]) -> None:
    """Godot has rewritten the import settings by now. They must stay as they are, and the new maps must arrive."""
    settings = {path: path.read_text() for path in project.glob("art/lava_*.import")}
    assert settings and all("uid://" in text for text in settings.values())
    export(["lava"], "godot", SIZE, project / "art", "--seed", "99")
    assert all(path.read_text() == text for path, text in settings.items())
    after = import_and_report(project, ["art/lava.tres"])["lava"]
    assert after["uid"] == before["uid"] and after["heightmap_texture"]["first"] != before["heightmap_texture"]["first"]


def main(folder: Path) -> int:
    project, drawn = folder / "project", folder / "project/drawn"
    drawn.mkdir(parents=True)
    (drawn / ".gdignore").touch()
    (project / "project.godot").write_text("config_version=5\n")
    export([*BUMPY, "weathered-sign", *ODD_GRAPHS], "godot", SIZE, project / "art")
    materials = [f"art/{path.name}" for path in sorted(project.glob("art/*.tres"))]
    reports = import_and_report(project, materials)
    check_settings(project, reports)

    without_complaints(godot(project, "--script", str(HERE / "godot_draw.gd"), "--", *materials, draws=True))
    passed = [is_drawn_rightly(name, drawn) for name in BUMPY]
    balls = [np.asarray(Image.open(path)) for path in sorted(drawn.glob("*-ball.png"))]
    Image.fromarray(np.vstack([np.hstack(balls[:4]), np.hstack(balls[4:])])).save(folder / "balls.png")
    check_second_export(project, reports["lava"])
    print(f"Godot {godot(project, '--version').strip()}: materials={len(reports)}, with the expected settings")
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
