"""Unreal itself cannot be run here. This holds the scripts for it against the stubs of its Python API."""

import importlib.util
import re
import shutil
import subprocess
import sys
from pathlib import Path

from common import ODD_GRAPHS, export


def main(folder: Path) -> int:
    export(["lava", *ODD_GRAPHS], "unreal", 16, folder)
    package = importlib.util.find_spec("unreal")
    assert package and package.origin
    stubs = max(Path(package.origin).parent.glob("*.py*"), key=lambda path: path.stat().st_size)
    shutil.copy(stubs, folder / "unreal.pyi")
    (folder / "mypy.ini").write_text("[mypy]\nstrict = True\n[mypy-unreal]\nignore_errors = True\n")
    scripts = sorted(folder.glob("M_*.py"))
    status = subprocess.call([sys.executable, "-m", "mypy", *scripts], cwd=folder)

    # Properties are set by name, which no type checker follows. The stubs list them in their documentation.
    documented = set(re.findall(r"- ``(\w+)`` \(", stubs.read_text(encoding="utf-8")))
    calls = re.findall(r"(?:set_properties|= add)\(((?:[^()]|\([^()]*\))*)\)", scripts[0].read_text())
    used = {name for call in calls for name in re.findall(r"(\w+)=", call)}
    print(f"Unreal's stubs: scripts={len(scripts)} properties={len(used)} unknown={sorted(used - documented)}")
    return status or int(not used or not used <= documented)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
