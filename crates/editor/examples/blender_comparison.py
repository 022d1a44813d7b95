"""Puts the editor's 3D view of three materials beside Cycles's render of the same maps.

`scripts/compare-blender` runs it. The sphere, the camera and the sun are those of `src/derived/stage`.
"""

import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector
from numpy.typing import NDArray
from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parents[3]
MATERIALS = ["brick-wall", "rust", "lava"]
SIDE = 512
GROUND = (38, 41, 49, 255)
ANGLE_OF_VIEW = 0.55
SUNLIGHT = (1.7, 1.65, 1.55)
# Each map's socket, and whether it is a colour. Cycles works out occlusion for itself.
SOCKETS = {
    "color": ("Base Color", True),
    "roughness": ("Roughness", False),
    "metallic": ("Metallic", False),
    "emission": ("Emission Color", True),
}
# A mean difference of more levels than this fails the comparison.
MOST_DIFFERENCE = 10.0


def direction(yaw: float, pitch: float) -> Any:
    return Vector((math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)))


def add_facing_the_middle(data: Any, position: Any) -> Any:
    back = position.normalized()
    right = Vector((0, 1, 0)).cross(back).normalized()
    thing = bpy.data.objects.new(data.name, data)
    thing.matrix_world = Matrix.Translation(position) @ Matrix((right, back.cross(right), back)).transposed().to_4x4()
    bpy.context.scene.collection.objects.link(thing)
    return thing


def set_up_studio(environment: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine, scene.render.film_transparent = "CYCLES", True
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.filter_width = 96, False, 1.0
    scene.view_settings.view_transform = "Khronos PBR Neutral"

    camera = bpy.data.cameras.new("camera")
    camera.angle = ANGLE_OF_VIEW
    scene.camera = add_facing_the_middle(camera, direction(0.5, 0.2) * 1.1 * 1.05 / math.sin(ANGLE_OF_VIEW / 2))
    sun, towards_sun = bpy.data.lights.new("sun", "SUN"), direction(math.radians(-30), math.radians(35))
    sun.energy, sun.color, sun.angle = SUNLIGHT[0], [part / SUNLIGHT[0] for part in SUNLIGHT], math.radians(3)
    add_facing_the_middle(sun, towards_sun)

    scene.world = bpy.data.worlds.new("studio")
    nodes, links = scene.world.node_tree.nodes, scene.world.node_tree.links
    place, turn, sky = (nodes.new(f"ShaderNode{kind}") for kind in ["TexCoord", "Mapping", "TexEnvironment"])
    # The map has the sun towards +x, and Blender's has z up.
    way = towards_sun.xz.normalized()
    turn.inputs["Rotation"].default_value = Matrix(((way.x, 0, way.y), (way.y, 0, -way.x), (0, 1, 0))).to_euler()
    sky.image = bpy.data.images.load(str(environment))
    links.new(place.outputs["Generated"], turn.inputs["Vector"])
    links.new(turn.outputs["Vector"], sky.inputs["Vector"])
    links.new(sky.outputs["Color"], nodes["Background"].inputs["Color"])


def add_sphere(heights: NDArray[np.float64], relief: float) -> Any:
    """As in an engine, the height moves the vertices and leaves their normals to the normal map."""
    columns, rows = 1536, 768
    across, down = np.meshgrid(np.linspace(0, 1, columns + 1), np.linspace(0, 1, rows + 1))
    turn, ring = (across - 0.5) * 2 * np.pi, np.sin(down * np.pi)
    normals = np.stack([np.sin(turn) * ring, np.cos(down * np.pi), np.cos(turn) * ring], -1).reshape(-1, 3)
    u, v = (3 * across).ravel(), (1.5 * down - 0.25).ravel()
    height = heights[(v % 1 * len(heights)).astype(int), (u % 1 * len(heights)).astype(int)]
    freedom = np.clip(ring.ravel() / 0.35, 0, 1)
    lift = (height - heights.mean()) * relief * 2 * np.pi / 3 * freedom**2 * (3 - 2 * freedom)
    first = (np.arange(rows)[:, None] * (columns + 1) + np.arange(columns)).ravel()
    faces = np.stack([first, first + columns + 1, first + columns + 2, first + 1], -1)

    mesh = bpy.data.meshes.new("sphere")
    mesh.from_pydata((normals * (1 + lift[:, None])).tolist(), [], faces.tolist())
    mesh.uv_layers.new().data.foreach_set("uv", np.stack([u, 1 - v], -1)[faces.ravel()].ravel())
    mesh.shade_smooth()
    mesh.attributes.new("custom_normal", "FLOAT_VECTOR", "POINT").data.foreach_set("vector", normals.ravel())
    sphere = bpy.data.objects.new("sphere", mesh)
    bpy.context.scene.collection.objects.link(sphere)
    return sphere


def material_from(folder: Path) -> Any:
    material = bpy.data.materials.new("material")
    nodes, links = material.node_tree.nodes, material.node_tree.links
    shader = nodes["Principled BSDF"]

    def picture(name: str, is_color: bool) -> Any:
        node = nodes.new("ShaderNodeTexImage")
        node.image = bpy.data.images.load(str(folder / f"{name}.png"))
        node.image.colorspace_settings.name = "sRGB" if is_color else "Non-Color"
        return node.outputs["Color"]

    for name, (socket, is_color) in SOCKETS.items():
        if (folder / f"{name}.png").exists():
            links.new(picture(name, is_color), shader.inputs[socket])
    shader.inputs["Emission Strength"].default_value = float((folder / "emission.png").exists())
    normal = nodes.new("ShaderNodeNormalMap")
    links.new(picture("normal", False), normal.inputs["Color"])
    links.new(normal.outputs["Normal"], shader.inputs["Normal"])
    return material


def compare(name: str, programs: Path, folder: Path) -> tuple[Image.Image, Image.Image, float]:
    """The editor's picture, Blender's, and their mean difference in levels."""
    studio = ROOT / "crates/editor/graphs/environments/studio.ron"
    subprocess.run([programs / "noiseloom", "render", studio, "-o", folder / "studio.exr"], check=True)
    subprocess.run([programs / "noiseloom", "render", name, "--size", "1024", "-o", folder / "{output}.png"], check=True)
    subprocess.run([programs / "examples/gallery", name, "sphere", folder / "editor.png"], check=True)
    relief = re.findall(r"NormalMap\(.*depth: ([\d.]+)", (ROOT / f"graphs/materials/{name}.ron").read_text())[0]

    set_up_studio(folder / "studio.exr")
    sphere = add_sphere(np.asarray(Image.open(folder / "height.png"), np.float64) / 65535, float(relief))
    sphere.data.materials.append(material_from(folder))
    bpy.context.scene.render.filepath = str(folder / "blender.png")
    bpy.ops.render.render(write_still=True)

    ours, theirs = (Image.open(folder / f"{program}.png").convert("RGBA") for program in ["editor", "blender"])
    is_covered = np.asarray(theirs)[..., 3] == 255
    levels = [np.asarray(picture, np.float64)[is_covered][:, :3] for picture in [ours, theirs]]
    difference = float(np.abs(levels[0] - levels[1]).mean())
    print(f"{name}: difference={difference:.1f} editor={levels[0].mean():.1f} blender={levels[1].mean():.1f}")
    return ours, Image.alpha_composite(Image.new("RGBA", theirs.size, GROUND), theirs), difference


def main(programs: Path, sheet_file: Path) -> int:
    sheet, differences = Image.new("RGB", (SIDE * len(MATERIALS), 2 * SIDE)), []
    for column, name in enumerate(MATERIALS):
        with tempfile.TemporaryDirectory() as folder:
            ours, theirs, difference = compare(name, programs, Path(folder))
        differences.append(difference)
        for row, (program, picture) in enumerate([("Noiseloom", ours), ("Blender", theirs)]):
            ImageDraw.Draw(picture).text((12, 8), program, font_size=20)
            sheet.paste(picture, (column * SIDE, row * SIDE))
    sheet.save(sheet_file, quality=85)
    return int(max(differences) > MOST_DIFFERENCE)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
