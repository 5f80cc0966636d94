"""Type-check the JavaScript under src through its JSDoc, with each /static/ address mapped as the server maps it."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from starhall.web.pages import static_folders

TYPESCRIPT = "typescript@7.1.2"

config = {
    "compilerOptions": {
        "allowJs": True,
        "checkJs": True,
        "strict": True,
        "noEmit": True,
        "noUnusedLocals": True,
        "target": "es2023",
        "module": "esnext",
        "moduleResolution": "bundler",
        "types": [],
        "paths": {f"/static/{address}/*": [f"{folder}/*"] for address, folder in static_folders().items()},
    },
    "include": [f"{Path(__file__).resolve().parents[1]}/src/**/*"],
}

with TemporaryDirectory() as scratch:
    Path(scratch, "tsconfig.json").write_text(json.dumps(config))
    sys.exit(subprocess.call(["npx", "--yes", "--package", TYPESCRIPT, "tsc", "--project", scratch]))
