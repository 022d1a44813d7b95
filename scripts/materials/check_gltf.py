"""Khronos's validator must find no error or warning in the .glb of any material."""

import subprocess
import sys
from pathlib import Path

from common import GALLERY, ODD_GRAPHS, ROOT, export

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    export([*GALLERY, *ODD_GRAPHS, "eroded-terrain"], "gltf", 128, folder)
    sys.exit(subprocess.call(["node", ROOT / "scripts/browser/gltf.mjs", *sorted(folder.glob("*.glb"))]))
