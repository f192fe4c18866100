"""Joining a script with the modules that it imports, so that a phone needs only one request for them all.

The files in static/js are ordinary ES modules. Here each becomes a block, in the order in which a browser
would run them. Only these forms can be joined, and any other is an error:

    import "./a.js";
    import { b, c } from "./a.js";
    import * as a from "./a.js";
    import library from "../vendor/library.js";
    export const b = 1;  // or `function`, `async function` or `class`
"""

import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rjsmin import jsmin

IMPORT = re.compile(
    r'^import (?:(?:\* as )?(\w+|\{(?:\s+\w+,)*(?:\s+\w+)?\s+\}) from )?"(\.[\w./-]+)";$', re.MULTILINE
)
EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)
UNSUPPORTED = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


@dataclass(frozen=True)
class Module:
    #: Minified code that reads its imports from the object `$modules`, and leaves its exports there.
    code: str
    imports: tuple[Path, ...]


def joined(script: Path) -> str:
    """A script with all that it imports, minified. A vendored library stays a file of its own."""
    if not _module(script).imports:
        return str(jsmin(script.read_text("utf-8")))
    lines = ["const $modules={};"]
    for number, path in enumerate(_in_running_order(script)):
        if path.parent.name == "vendor":
            link = Path(os.path.relpath(path, script.parent)).as_posix()
            lines.append(f'import ${number} from"{link}";{_exports_of(path)}=${number};')
        else:
            # A module that fails stops only those that take something from it.
            lines.append(f"try{{{_module(path).code}}}catch(error){{reportError(error)}}")
    return "\n".join(lines)


def _in_running_order(path: Path) -> list[Path]:
    """Each module comes once, after all that it imports. Imports that form a circle are an error."""
    imports = () if path.parent.name == "vendor" else _module(path).imports
    return list(dict.fromkeys([*(each for one in imports for each in _in_running_order(one)), path]))


def _exports_of(path: Path) -> str:
    return f'$modules["{path.parent.name}/{path.name}"]'


@cache
def _module(path: Path) -> Module:
    imports = []

    def as_constants(statement: re.Match[str]) -> str:
        names, link = statement.groups()
        imports.append(Path(os.path.normpath(path.parent / link)))
        return f"const {names} = {_exports_of(imports[-1])};" if names else ""

    source = path.read_text("utf-8")
    code = EXPORT.sub("", IMPORT.sub(as_constants, source))
    if unsupported := UNSUPPORTED.search(code):
        raise ValueError(f"{path} cannot be joined with other modules: {unsupported[0]}")
    if exports := EXPORT.findall(source):
        code += f"\n{_exports_of(path)} = {{ {', '.join(exports)} }};"
    return Module(jsmin(code), tuple(imports))
