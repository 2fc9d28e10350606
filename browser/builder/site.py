"""The site's files. All but index.html and sw.js have their content's hash in their address."""

import base64
import hashlib
import json
import subprocess
import sys
from typing import Any

from builder import ROOT, Files, files_in
from builder.packs import Pack
from unriddle.web.policy import POLICY

_ICON_SIZES = 180, 192, 512
_PAPER = "#f6f1e7"
_SUMMARY = "Play, solve and review Wordle, Nerdle, Mastermind and other code-breaking games."
_HEAD = """\
    <meta name="description" content="{summary}">
    <link rel="manifest" href="{folder}manifest.json">
    <link rel="apple-touch-icon" href="{folder}icon-180.png">
    <link rel="stylesheet" href="{folder}site.css">
{modules}  </head>"""
_FOOTER = """\
    <footer><a href="{folder}notices.txt">Credits and licences</a> \
Your games and files stay on this device.</footer>
  </body>"""


def site_files(
    packs: dict[str, Pack], first: list[str], boards: list[Any], notices: bytes
) -> Files:
    """In an order in which each file names only those before it."""
    paths = {name: f"files/{name}-{_hash(pack.content)}.bin" for name, pack in packs.items()}
    described = {
        name: {
            "path": paths[name],
            "bytes": len(pack.content),
            "integrity": _integrity(pack.content),
            "title": pack.title,
        }
        for name, pack in packs.items()
    }
    later = {name: pack.paths for name, pack in packs.items() if name not in first}
    page = files_in(ROOT / "src/unriddle/web/static") | files_in(ROOT / "browser" / "page")
    del page["contents.d.ts"]
    page |= _home_screen(page["icon.svg"].decode()) | {"notices.txt": notices}
    page["contents.js"] = _module(PACKS=described, FIRST=first, LATER=later, BOARDS=boards)
    folder = f"files/page-{_hash(repr(sorted(page.items())).encode())}/"
    index = _index(page.pop("index.html").decode(), folder, list(page))

    files = {paths[name]: pack.content for name, pack in packs.items()}
    files |= {folder + name: content for name, content in page.items()}
    optional = {paths[name] for name, pack in packs.items() if pack.optional}
    listed = [
        {"path": path, "integrity": _integrity(content), "optional": path in optional}
        for path, content in files.items()
    ]
    told = f"self.SITE = {json.dumps({'page': index, 'folder': folder, 'files': listed})};\n\n"
    worker = told.encode() + (ROOT / "browser" / "sw.js").read_bytes()
    return files | {"index.html": index.encode(), "sw.js": worker}


def _index(text: str, folder: str, names: list[str]) -> str:
    # Each import would otherwise wait for the module that names it.
    scripts = (n for n in names if n.endswith(".js") and n not in ("worker.js", "python.js"))
    modules = "".join(f'    <link rel="modulepreload" href="{folder}{n}">\n' for n in scripts)
    policy = f"{POLICY}; worker-src 'self'; manifest-src 'self'"
    changes = {
        ' href="': f' href="{folder}',
        ' src="': f' src="{folder}',
        "<title>": f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n    <title>',
        "  </head>": _HEAD.format(summary=_SUMMARY, folder=folder, modules=modules),
        "  </body>": _FOOTER.format(folder=folder),
    }
    for old, new in changes.items():
        if old not in text:
            sys.exit(f"Error: index.html no longer has {old.strip()}")
        text = text.replace(old, new)
    return text


def _home_screen(icon: str) -> Files:
    # A phone may cut the icon to a circle.
    padded = icon.replace('viewBox="0 0 32 32"', 'viewBox="-12 -12 56 56"').encode()
    files, icons = {}, []
    for size in _ICON_SIZES:
        command = ["resvg", "--quiet", f"--width={size}", f"--background={_PAPER}", "-", "-c"]
        name = f"icon-{size}.png"
        files[name] = subprocess.run(command, input=padded, check=True, capture_output=True).stdout
        icons.append({"src": name, "sizes": f"{size}x{size}", "purpose": "any maskable"})
    manifest = {
        "name": "Unriddle",
        "description": _SUMMARY,
        "start_url": "../../",
        "scope": "../../",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
    }
    return files | {"manifest.json": json.dumps(manifest).encode()}


def _module(**values: object) -> bytes:
    texts = {name: json.dumps(value, separators=(",", ":")) for name, value in values.items()}
    return "".join(f"export const {name} = {text};\n" for name, text in texts.items()).encode()


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
