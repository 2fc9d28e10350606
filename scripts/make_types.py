"""Regenerates the types of the native modules and of the page's replies, once it is installed."""

import json
import subprocess
import sys
from pathlib import Path

from unriddle.web.app import create_app

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "unriddle"

for module in ROOT.glob("native/*/module.cpp"):
    name = f"_{module.parent.name}"
    stub = ["-m", f"unriddle.kernels.{name}", "-o", PACKAGE / "kernels" / f"{name}.pyi"]
    subprocess.run([sys.executable, "-m", "nanobind.stubgen", "-q", *stub], check=True)

described = create_app().openapi()
replies = {
    path.removeprefix("/api/v1/"): route["responses"]["200"]["content"]["application/json"][
        "schema"
    ]
    for path, methods in described["paths"].items()
    for route in methods.values()
}
for schema in described["components"]["schemas"].values():
    # A reply holds even the fields that have defaults.
    schema["required"] = list(schema.get("properties", ()))
routes = {"title": "Routes", "properties": replies, "required": list(replies)}
# The generator knows tuples by their older spelling.
text = json.dumps(routes | {"components": described["components"]}).replace("prefixItems", "items")
command = ["npx", "json2ts", "--no-additionalProperties", "-o", PACKAGE / "web" / "replies.d.ts"]
subprocess.run(command, input=text, text=True, check=True, cwd=ROOT)
