"""Unreal itself cannot be run here. This holds the scripts for it against the stubs of its Python API."""

import ast
import importlib.util
import re
import subprocess
import sys
from pathlib import Path

from common import ODD_GRAPHS, export


def is_python(text: str) -> bool:
    """The stubs are generated, and a few of their classes do not parse."""
    try:
        ast.parse(text)
    except SyntaxError:
        return False
    return True


def main(folder: Path) -> int:
    export(["lava", *ODD_GRAPHS], "unreal", 16, folder)
    package = importlib.util.find_spec("unreal")
    assert package and package.origin
    stubs = max(Path(package.origin).parent.glob("*.py*"), key=lambda path: path.stat().st_size)
    classes = re.split(r"^(?=class )", stubs.read_text(encoding="utf-8"), flags=re.MULTILINE)
    (folder / "unreal.pyi").write_text("".join(filter(is_python, classes)), encoding="utf-8")
    (folder / "mypy.ini").write_text("[mypy]\nstrict = True\n[mypy-unreal]\nignore_errors = True\n")
    scripts = sorted(folder.glob("M_*.py"))
    status = subprocess.call([sys.executable, "-m", "mypy", *scripts], cwd=folder)

    # Properties are set by name, which no type checker follows. The stubs list them in their documentation.
    documented = set(re.findall(r"- ``(\w+)`` \(", "".join(classes)))
    calls = re.findall(r"(?:set_properties|= add)\(((?:[^()]|\([^()]*\))*)\)", scripts[0].read_text())
    used = {name for call in calls for name in re.findall(r"(\w+)=", call)}
    print(f"Unreal's stubs: scripts={len(scripts)} properties={len(used)} unknown={sorted(used - documented)}")
    return status or int(not used or not used <= documented)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
