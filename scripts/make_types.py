"""Regenerates the type declarations that mypy and TypeScript check the project against.

Run it with Unriddle installed, after a change to a native module or to a reply of the API. It
writes a stub for each native module into kernels/, and the types of the replies, as the server's
OpenAPI document gives them, into web/replies.d.ts.
"""

import json
import subprocess
import sys
from pathlib import Path

from unriddle.web.app import create_app
from unriddle.web.routing import API_PREFIX

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "unriddle"


def write_native_stubs() -> None:
    """Write a .pyi file for each extension module. native/exact is built as `_exact`, and so on."""
    for source in ROOT.glob("native/*/module.cpp"):
        name = f"_{source.parent.name}"
        arguments = ["-m", f"unriddle.kernels.{name}", "-o", PACKAGE / "kernels" / f"{name}.pyi"]
        subprocess.run([sys.executable, "-m", "nanobind.stubgen", "-q", *arguments], check=True)


def replies_schema() -> dict[str, object]:
    """Return the JSON Schema of a type `Routes`, which maps each route's address to its reply."""
    document = create_app().openapi()
    replies = {}
    for path, operations in document["paths"].items():
        (operation,) = operations.values()
        reply = operation["responses"]["200"]["content"]["application/json"]["schema"]
        replies[path.removeprefix(API_PREFIX)] = reply
    for schema in document["components"]["schemas"].values():
        # A reply holds even the fields that have defaults.
        schema["required"] = list(schema.get("properties", ()))
    return {
        "title": "Routes",
        "properties": replies,
        "required": list(replies),
        "components": document["components"],
    }


def write_reply_types() -> None:
    """Write the TypeScript declarations of the replies, with json-schema-to-typescript."""
    # That tool knows a tuple only by the keyword that earlier drafts of JSON Schema had for it.
    schema = json.dumps(replies_schema()).replace("prefixItems", "items")
    output = PACKAGE / "web" / "replies.d.ts"
    command = ["npx", "json2ts", "--no-additionalProperties", "-o", output]
    subprocess.run(command, input=schema, text=True, check=True, cwd=ROOT)


if __name__ == "__main__":
    write_native_stubs()
    write_reply_types()
