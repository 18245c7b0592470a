"""Retakes the README's picture: `make screenshot`."""

import shutil
import sys
import tempfile
from pathlib import Path

from editors.vscode.session import CHECKOUT, VSCode, absent_programs

SETTINGS = {"editor.fontSize": 13, "editor.hover.above": False, "editor.occurrencesHighlight": "off"}

if __name__ == "__main__":
    if absent := absent_programs():
        sys.exit(f"Not on PATH: {', '.join(absent)}")
    vsix, picture = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        workspace = shutil.copytree(CHECKOUT / "examples/bakery", Path(folder, "bakery"))
        VSCode(Path(folder, "code"), vsix).play("screenshot", workspace, settings=SETTINGS, path=str(picture))
