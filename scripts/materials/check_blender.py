"""Blender imports .glb files, and Cycles must light their bumps from the side that their heights say."""

import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from common import (
    BUMPY,
    ODD_GRAPHS,
    Picture,
    correlation,
    export,
    judge_lighting,
    leanings,
    read,
    rendered,
)
from mathutils import Vector
from PIL import Image

MAP_SIZE = 256
SIDE = 256
# Towards the sun. The camera looks along y, and z is up.
SUNS = {"right": (1, -1, 0), "top": (0, -1, 1)}


def open_scene(glb: Path) -> Any:
    """Returns the material, which is on a mesh in front of the camera."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(glb), loglevel=40)
    scene = bpy.context.scene
    (mesh,) = scene.objects
    scene.render.engine, scene.view_settings.view_transform = "CYCLES", "Standard"
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.max_bounces = 8, False, 0
    for data in bpy.data.cameras.new("camera"), bpy.data.lights.new("sun", "SUN"):
        scene.collection.objects.link(bpy.data.objects.new(data.name, data))
    scene.camera = bpy.data.objects["camera"]
    scene.camera.location, scene.camera.rotation_euler = (0, -3, 0), (np.pi / 2, 0, 0)
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 1.15
    bpy.data.lights["sun"].energy = 3
    return mesh.active_material


def render(path: Path, sun: tuple[float, float, float]) -> Picture:
    bpy.data.objects["sun"].rotation_euler = Vector(sun).to_track_quat("Z", "Y").to_euler()
    bpy.context.scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True)
    return read(path)[..., :3]


def show_on_the_mesh(material: Any, values: Picture) -> None:
    """Makes the surface glow with a picture of values from -1 to 1, whose first row is its top."""
    image = bpy.data.images.new("values", MAP_SIZE, MAP_SIZE, float_buffer=True, is_data=True)
    image.pixels = np.repeat(values[::-1].ravel() / 2 + 0.5, 4).tolist()
    picture = material.node_tree.nodes.new("ShaderNodeTexImage")
    picture.image = image
    material.node_tree.links.new(
        picture.outputs["Color"], material.node_tree.nodes["Material Output"].inputs["Surface"]
    )


def is_lit_rightly(name: str, folder: Path) -> bool:
    material = open_scene(folder / f"{name}.glb")
    nodes, links = material.node_tree.nodes, material.node_tree.links
    # Only the normal map is left to shade it: a plain grey casts no shadows, on the middle of the ball.
    grey, bumps = nodes.new("ShaderNodeBsdfDiffuse"), nodes["Principled BSDF"].inputs["Normal"].links[0].from_node
    links.new(bumps.outputs["Normal"], grey.inputs["Normal"])
    links.new(grey.outputs["BSDF"], nodes["Material Output"].inputs["Surface"])
    bpy.data.objects[name].visible_shadow, bpy.data.cameras["camera"].ortho_scale = False, 0.45

    def shading(side: str) -> Picture:
        pictures = []
        for strength in 1, 0:
            bumps.inputs["Strength"].default_value = strength
            pictures.append(render(folder / "scratch.png", SUNS[side])[..., 1])
        return pictures[0] - pictures[1]

    right, top = shading("right"), shading("top")
    flip = nodes.new("ShaderNodeVectorMath")
    flip.operation, flip.inputs[1].default_value, flip.inputs[2].default_value = "MULTIPLY_ADD", (1, -1, 1), (0, 1, 0)
    links.new(bumps.inputs["Color"].links[0].from_socket, flip.inputs[0])
    links.new(flip.outputs["Vector"], bumps.inputs["Color"])
    flipped = shading("top")

    expected = {}
    for side, values in leanings(rendered(name, "height", MAP_SIZE, folder)).items():
        show_on_the_mesh(material, values)
        expected[side] = render(folder / "scratch.png", SUNS[side])[..., 1]
    pairs = [(right, "right"), (top, "top"), (flipped, "top")]
    return judge_lighting(f"Blender, {name}", *(correlation(seen, expected[side]) for seen, side in pairs))


def portrait(glb: Path) -> Picture:
    open_scene(glb)
    scene = bpy.context.scene
    scene.render.resolution_x = scene.render.resolution_y = 384
    scene.cycles.samples, scene.cycles.max_bounces, scene.world = 24, 2, bpy.data.worlds.new("sky")
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.25, 0.27, 0.32, 1)
    return render(glb.with_suffix(".png"), (-0.8, -0.8, 1))


def main(folder: Path) -> int:
    export(BUMPY, "gltf", MAP_SIZE, folder)
    passed = [is_lit_rightly(name, folder) for name in BUMPY]
    export([*BUMPY, "weathered-sign", *ODD_GRAPHS], "gltf", 512, folder / "portraits")
    portraits = [portrait(glb) for glb in sorted(folder.glob("portraits/*.glb"))]
    sheet = np.vstack([np.hstack(portraits[start : start + 4]) for start in (0, 4)])
    Image.fromarray((sheet * 255).round().astype(np.uint8)).save(folder / "portraits.png")
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
