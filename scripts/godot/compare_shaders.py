"""Exports shaders into a Godot project, has Godot import and draw them, and compares its pictures with renders."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Levels = NDArray[np.float64]

HERE = Path(__file__).parent
RENDERERS = ["forward_plus", "mobile", "gl_compatibility"]
# With a power of two, a quad's UVs are the very floats that a render samples at.
SIDE = 128
MOST_LEVELS = 2.0
# As between the CPU and any GPU, a pixel on a step may fall on its other side.
LEAST_SHARE = 0.999
# Godot's own material is given 8-bit maps, where a shader has floats.
MOST_LIT_LEVELS = 1.0
SLOTS = {
    "color": "albedo",
    "normal": "normal",
    "roughness": "roughness",
    "metallic": "metallic",
    "occlusion": "ao",
    "emission": "emission",
}


@dataclass
class Job:
    """What draw_shaders.gd takes, and what its picture is held to."""

    name: str
    size: tuple[int, int]
    file: str = ""
    uniforms: dict[str, str] = field(default_factory=dict)
    is_lit: bool = False
    is_floor: bool = False
    maps: dict[str, str] | None = None
    render: Path | None = None
    same_as: str | None = None
    is_estimated: bool = False


@dataclass
class Project:
    """A Godot project, and the program that exports into it."""

    program: Path
    folder: Path

    def noiseloom(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.program, *arguments], cwd=self.folder, capture_output=True, text=True, check=False)

    def succeed(self, *arguments: str) -> str:
        run = self.noiseloom(*arguments)
        if run.returncode != 0:
            sys.exit(run.stderr)
        return run.stdout + run.stderr

    def godot(self, *arguments: str) -> list[str]:
        """Its errors, each after the name of what it was drawing."""
        command = ["xvfb-run", "-a", os.environ.get("GODOT", "godot"), "--audio-driver", "Dummy", *arguments]
        run = subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=True)
        errors, drawing = [], "the project"
        for line in run.stdout.splitlines():
            drawing = line.removeprefix("drawing ") if line.startswith("drawing ") else drawing
            errors += [f"{drawing}: {line}"] if re.match(r"(SHADER |SCRIPT )?ERROR|E +\d+->", line) else []
        return errors

    def outputs(self, graph: str) -> list[str]:
        return [output["name"] for output in json.loads(self.noiseloom("check", graph, "--json").stdout)[0]["outputs"]]

    def render(self, graph: str, output: str, name: str, *flags: str) -> Path:
        path = self.folder / "renders" / f"{name}.png"
        self.succeed("render", graph, "--output", output, "--depth", "8", "-o", str(path), *flags)
        return path

    def unshade(self, file: str) -> None:
        """Makes a shader show its colour with no light on it."""
        path = self.folder / file
        path.write_text(path.read_text().replace("shader_type spatial;", "shader_type spatial;\nrender_mode unshaded;"))


def colour_job(project: Project, graph: str, name: str, *flags: str) -> Job | None:
    """None for a graph with a bake that moves, which no shader can hold."""
    size = ["--size", str(SIDE)]
    export = project.noiseloom("export", graph, "-o", f"{name}.gdshader", *size, *flags)
    if "it changes with time" in export.stderr:
        print(f"{name}: has a bake that moves, and so no shader")
        return None
    if export.returncode != 0:
        sys.exit(export.stderr)
    project.unshade(f"{name}.gdshader")

    outputs = project.outputs(graph)
    shown = "color" if "color" in outputs else outputs[0]
    if "_Direction(" in (project.folder / f"{name}.gdshader").read_text():
        size = ["--size", f"{2 * SIDE}x{SIDE}"]
    render = project.render(graph, shown, name, *size)
    material = f"{name}-shader.tres"
    job = Job(name, Image.open(render).size, material if (project.folder / material).exists() else f"{name}.gdshader")
    job.render = render
    job.is_estimated = "fine grain" in project.succeed("export", graph, "--output", shown, "--size", str(SIDE))
    if "opacity" in outputs:
        colour = Image.open(render).convert("RGBA")
        opacity = levels(project.render(graph, "opacity", f"{name}-opacity", *size))[..., 0]
        colour.putalpha(Image.fromarray(np.rint(levels(render)[..., 3] * opacity / 255).astype(np.uint8)))
        colour.save(render)
    return job


def own_jobs(project: Project) -> list[Job]:
    """What the examples do not show: uniforms, an include file, awkward names, filtering and light."""
    graph, size = str(HERE / "every-map.ron"), (SIDE, SIDE)
    changes = ["--seed", "9", "--set", "tint=#3080c0", "--set", "step=3,5", "--set", "light=0.3"]
    changed = project.render(graph, "color", "changed", *changes)
    values = {"seed": "9", "tint": "Color(0.18824, 0.50196, 0.75294, 1)", "step": "Vector2(3, 5)", "light": "0.3"}
    for file in ["lit.gdshader", "changed.gdshader"]:
        project.succeed("export", graph, "-o", file)
    project.unshade("changed.gdshader")
    renamed = {"step": "step_value", "light": "light_value"}
    jobs = [Job("changed", size, "changed.gdshader", {renamed.get(name, name): values[name] for name in values}, render=changed)]

    project.succeed("export", graph, "-o", "rock.gdshaderinc", "--prefix", "rock", "--all", "--filtered")
    shutil.copy(HERE / "including.gdshader", project.folder)
    jobs += [Job("including", size, "including.gdshader", {f"rock_{name}": values[name] for name in values}, render=changed)]

    maps = {SLOTS[output]: str(project.render(graph, output, f"lit-{output}")) for output in SLOTS}
    jobs += [Job("baked", size, is_lit=True, maps=maps), Job("lit", size, "lit.gdshader", is_lit=True, same_as="baked")]

    # From afar, fine noise is its mean.
    far = ["--output", "grain", "--filtered"]
    project.succeed("export", graph, "-o", "far.gdshader", *far)
    project.unshade("far.gdshader")
    Image.new("L", size, 128).save(project.folder / "renders" / "far.png")
    jobs += [Job("far", size, "far.gdshader", {"uv_scale": "Vector2(8, 8)"}, render=project.folder / "renders" / "far.png")]

    # With no normal map, the shading follows the height as a normal map of the same depth would have it.
    smooth = ["--set", "step=2,2"]
    project.succeed("export", graph, "-o", "bump.gdshader", "--output", "color", "--output", "height", *smooth)
    project.succeed("export", graph, "-o", "mapped.gdshader", "--output", "color", "--output", "normal", *smooth)
    bump = Job("bump", size, "bump.gdshader", {"relief": "0.2"}, is_lit=True, same_as="mapped")
    return [*jobs, Job("mapped", size, "mapped.gdshader", is_lit=True), bump]


def floor_jobs(project: Project) -> list[Job]:
    """For the manual's picture."""
    jobs = []
    for name, flags in [("floor", []), ("filtered-floor", ["--filtered"])]:
        project.succeed("export", "brick-wall", "-o", f"{name}.gdshader", "--output", "color", *flags)
        project.unshade(f"{name}.gdshader")
        jobs.append(Job(name, (480, 300), f"{name}.gdshader", {"uv_scale": "Vector2(64, 64)"}, is_floor=True))
    return jobs


def save_floors(folder: Path, path: Path) -> None:
    plain, filtered = (Image.open(folder / f"{name}.png") for name in ["floor", "filtered-floor"])
    both = Image.new("RGB", (2 * plain.width + 8, plain.height))
    both.paste(plain)
    both.paste(filtered, (plain.width + 8, 0))
    both.save(path, quality=95, subsampling=0)


def levels(path: Path) -> Levels:
    return np.asarray(Image.open(path).convert("RGBA"), dtype=np.float64)


def over_black(render: Levels, renderer: str) -> Levels:
    """The Compatibility renderer blends levels, and the others light."""
    colour, alpha = render[..., :3] / 255, render[..., 3:] / 255
    if renderer == "gl_compatibility":
        return 255 * colour * alpha
    light = alpha * np.where(colour <= 0.04045, colour / 12.92, ((colour + 0.055) / 1.055) ** 2.4)
    return 255 * np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def verdict(project: Project, job: Job, renderer: str) -> tuple[bool, str]:
    folder = project.folder / "drawn" / renderer
    drawn = levels(folder / f"{job.name}.png")[..., :3]
    if job.same_as:
        mean = float(np.abs(drawn - levels(folder / f"{job.same_as}.png")[..., :3]).mean())
        return mean <= MOST_LIT_LEVELS and drawn.std() > 10, f"{mean:.2f} levels from {job.same_as}"
    if job.render is None:
        return True, "drawn"
    render = levels(job.render)
    # Near clear, half a level of alpha is several levels of colour.
    slack = np.where(render[..., 3:] < 255, [0, 0, 0, 0.5], 0)
    least, most = (np.rint(over_black(np.clip(render + way * slack, 0, 255), renderer)) for way in [-1, 1])
    differences = drawn - np.clip(drawn, least, most)
    share = float((np.abs(differences).max(axis=2) <= MOST_LEVELS).mean())
    # An export estimates Occlusion and Curvature with a grain, so only its tone can be held to a render.
    if job.is_estimated:
        blocks = differences.reshape(drawn.shape[0] // 8, 8, drawn.shape[1] // 8, 8, 3).mean(axis=(1, 3))
        tone, mean = float(np.abs(differences.mean(axis=(0, 1))).max()), float(np.abs(blocks).mean())
        return tone <= MOST_LEVELS, f"estimated, {tone:.2f} levels in tone and {mean:.2f} after an 8 x 8 mean"
    return share >= LEAST_SHARE, f"{share:.2%} within two levels, and at most {np.abs(differences).max():.0f}"


def main() -> None:
    project = Project(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
    shutil.rmtree(project.folder, ignore_errors=True)
    for folder in ["renders", "drawn"]:
        (project.folder / folder).mkdir(parents=True)
        (project.folder / folder / ".gdignore").touch()
    (project.folder / "project.godot").write_text("config_version=5\n")
    shutil.copy(HERE / "draw_shaders.gd", project.folder)

    examples = sys.argv[3:] or re.findall(r"^  (\S+)", project.succeed("examples"), re.MULTILINE)
    jobs = own_jobs(project) + floor_jobs(project)
    jobs += [job for name in examples if (job := colour_job(project, name, name))]
    described = [{key: value for key, value in vars(job).items() if value is not None} for job in jobs]
    (project.folder / "jobs.json").write_text(json.dumps(described, default=str))

    failures = project.godot("--headless", "--import")
    for renderer in os.environ.get("RENDERERS", " ".join(RENDERERS)).split():
        failures += project.godot("--rendering-method", renderer, "--time-scale", "0", "--script", "draw_shaders.gd")
        for job in jobs:
            passed, words = verdict(project, job, renderer)
            print(f"{renderer} {job.name}: {words}", flush=True)
            failures += [] if passed else [f"{renderer} {job.name}: {words}"]
    if failures:
        sys.exit("\nFailed:\n" + "\n".join(failures))
    save_floors(project.folder / "drawn" / renderer, HERE.parents[1] / "docs/images/filtered.jpg")


if __name__ == "__main__":
    main()
