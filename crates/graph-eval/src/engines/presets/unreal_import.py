"""Imports the maps beside this file, and makes a material of them. In Unreal, choose Tools > Execute Python Script.

Run it again after another export: it imports the maps again, and leaves a material that is already there.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import unreal

ROOT = "/Game/Materials"

Compression = unreal.TextureCompressionSettings
Sampler = unreal.MaterialSamplerType
Input = unreal.MaterialProperty
Editing = unreal.MaterialEditingLibrary

# Whether each map is sRGB, how it is compressed, and how a material must then sample it.
SETTINGS = {
    "color": (True, Compression.TC_DEFAULT, Sampler.SAMPLERTYPE_COLOR),
    "normal": (False, Compression.TC_NORMALMAP, Sampler.SAMPLERTYPE_NORMAL),
    "orm": (False, Compression.TC_MASKS, Sampler.SAMPLERTYPE_MASKS),
    "emission": (True, Compression.TC_DEFAULT, Sampler.SAMPLERTYPE_COLOR),
    "height": (False, Compression.TC_GRAYSCALE, Sampler.SAMPLERTYPE_LINEAR_GRAYSCALE),
}
# The input of the material that each channel of a map goes to.
WIRES = [
    ("color", "RGB", Input.MP_BASE_COLOR),
    ("normal", "RGB", Input.MP_NORMAL),
    ("orm", "R", Input.MP_AMBIENT_OCCLUSION),
    ("orm", "G", Input.MP_ROUGHNESS),
    ("orm", "B", Input.MP_METALLIC),
]


@dataclass
class Export:
    name: str
    files: dict[str, str]
    address: tuple[Any, Any]
    blend_mode: Any
    emission_strength: float
    # For a material that has no map of them.
    plain_color: tuple[float, float, float]
    plain_roughness: float


def set_properties(target: Any, **properties: Any) -> Any:
    for name, value in properties.items():
        target.set_editor_property(name, value)
    return target


def import_texture(export: Export, kind: str, folder: str) -> Any:
    file = Path(__file__).resolve().with_name(export.files[kind])
    task = set_properties(
        unreal.AssetImportTask(), filename=str(file), destination_path=folder, automated=True, replace_existing=True
    )
    tasks: Any = [task]
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks(tasks)
    texture = unreal.EditorAssetLibrary.load_asset(f"{folder}/{file.stem}")
    is_srgb, compression, _ = SETTINGS[kind]
    set_properties(texture, compression_settings=compression, srgb=is_srgb)
    set_properties(texture, address_x=export.address[0], address_y=export.address[1])
    unreal.EditorAssetLibrary.save_loaded_asset(texture)
    return texture


def wire_up(material: Any, export: Export, textures: dict[str, Any]) -> None:
    def add(kind: Any, x: int, y: int, **properties: Any) -> Any:
        return set_properties(Editing.create_material_expression(material, kind, x, y), **properties)

    sample = unreal.MaterialExpressionTextureSampleParameter2D
    samples = {
        kind: add(sample, -700, 280 * row, parameter_name=kind, texture=texture, sampler_type=SETTINGS[kind][2])
        for row, (kind, texture) in enumerate(textures.items())
    }
    for kind, channel, target in WIRES:
        if kind in samples:
            Editing.connect_material_property(samples[kind], channel, target)
    if "color" not in samples:
        clay = unreal.LinearColor(*export.plain_color, 1)
        color = add(unreal.MaterialExpressionVectorParameter, -300, -200, parameter_name="color", default_value=clay)
        Editing.connect_material_property(color, "", Input.MP_BASE_COLOR)
    if "orm" not in samples:
        roughness = add(unreal.MaterialExpressionScalarParameter, -300, 100, parameter_name="roughness")
        set_properties(roughness, default_value=export.plain_roughness)
        Editing.connect_material_property(roughness, "", Input.MP_ROUGHNESS)
    if "emission" in samples:
        light = add(unreal.MaterialExpressionMultiply, -300, 400, const_b=export.emission_strength)
        Editing.connect_material_expressions(samples["emission"], "RGB", light, "A")
        Editing.connect_material_property(light, "", Input.MP_EMISSIVE_COLOR)
    if export.blend_mode != unreal.BlendMode.BLEND_OPAQUE:
        is_masked = export.blend_mode == unreal.BlendMode.BLEND_MASKED
        set_properties(material, blend_mode=export.blend_mode, two_sided=is_masked, opacity_mask_clip_value=0.5)
        set_properties(material, translucency_lighting_mode=unreal.TranslucencyLightingMode.TLM_SURFACE)
        opacity = Input.MP_OPACITY_MASK if is_masked else Input.MP_OPACITY
        Editing.connect_material_property(samples["color"], "A", opacity)


def import_material(export: Export) -> None:
    folder, name = f"{ROOT}/{export.name}", f"M_{export.name}"
    textures = {kind: import_texture(export, kind, folder) for kind in export.files}
    if unreal.EditorAssetLibrary.does_asset_exist(f"{folder}/{name}"):
        unreal.log(f"{name} exists, and was kept. Its emission needs a strength of {export.emission_strength}.")
        return
    tools = unreal.AssetToolsHelpers.get_asset_tools()
    material: Any = tools.create_asset(name, folder, unreal.Material.static_class(), unreal.MaterialFactoryNew())
    wire_up(material, export, textures)
    Editing.recompile_material(material)
    unreal.EditorAssetLibrary.save_loaded_asset(material)
