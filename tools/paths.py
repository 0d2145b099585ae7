"""Where the build finds and leaves things."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
NODE_MODULES = ROOT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
REQUIREMENTS = ROOT / "requirements"
TOOLS = ROOT / "tools"
VENV = ROOT / ".venv"
WEB = ROOT / "web"
