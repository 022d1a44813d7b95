"""MaterialX must validate the document of every material, find its files, and make a shader of it."""

import sys
from pathlib import Path
from typing import Any

import MaterialX as mx
from common import GALLERY, ODD_GRAPHS, export
from MaterialX import PyMaterialXGenGlsl, PyMaterialXGenShader


def faults_of(path: Path, library: Any) -> list[str]:
    document = mx.createDocument()
    mx.readFromXmlFile(document, str(path))
    inputs = [port for node in document.getNodes() for port in node.getInputs()]
    files = [port.getResolvedValueString() for port in inputs if port.getType() == "filename"]
    faults = [f"{file} is missing" for file in files if not path.with_name(file).is_file()]
    document.setDataLibrary(library)
    is_valid, message = document.validate()
    faults += [] if is_valid and not message else [message]
    faults += [f"{node.getName()} has no definition" for node in document.getNodes() if not node.getNodeDef()]

    generator = PyMaterialXGenGlsl.GlslShaderGenerator.create()
    color_management = PyMaterialXGenShader.DefaultColorManagementSystem.create(generator.getTarget())
    color_management.loadLibrary(library)
    generator.setColorManagementSystem(color_management)
    context = PyMaterialXGenShader.GenContext(generator)
    context.registerSourceCodeSearchPath(mx.getDefaultDataSearchPath())
    (material,) = document.getMaterialNodes()
    (surface,) = mx.getShaderNodes(material)
    shader = generator.generate("shader", surface, context).getSourceCode("pixel")
    has_colors = any(file.endswith(("_color.png", "_emission.png")) for file in files)
    return faults + ([] if ("srgb_texture_to_lin_rec709" in shader) == has_colors else ["sRGB is not decoded rightly"])


def main(folder: Path) -> int:
    export([*GALLERY, *ODD_GRAPHS], "materialx", 16, folder)
    library = mx.createDocument()
    mx.loadLibraries(mx.getDefaultDataLibraryFolders(), mx.getDefaultDataSearchPath(), library)
    documents = sorted(folder.glob("*.mtlx"))
    faults = [f"{path.name}: {fault}" for path in documents for fault in faults_of(path, library)]
    print(*faults, f"MaterialX {mx.getVersionString()}: documents={len(documents)} faults={len(faults)}", sep="\n")
    return int(bool(faults) or len(documents) != len(GALLERY) + len(ODD_GRAPHS))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
