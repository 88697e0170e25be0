"""Makes `python/flipfive/results.py` from the schema of the engine's requests.

Run it after a result has gained a field. A test fails until that is done.
"""

from __future__ import annotations

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
SCHEMA = HERE / "../../src/requests/schema.json"
OUTPUT = HERE / "python/flipfive/results.py"

HEAD = '''"""What the engine answers. `generate_results.py` makes this file from the Rust types."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, Optional, Union

from ._score import ScoreText
'''
BASES = {"Score": "(ScoreText)"}
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}

Schema = dict[str, Any]


class Generator:
    """Writes a class for each object that a result can hold, after the classes that it uses."""

    def __init__(self, definitions: dict[str, Schema]) -> None:
        self.definitions = definitions
        self.classes: dict[str, str] = {}

    def annotation(self, schema: Schema) -> str:
        kind = schema.get("type")
        if "$ref" in schema:
            return self.named(schema["$ref"].split("/")[-1])
        if "oneOf" in schema:
            # An opening rule's step, which stays as JSON so that it can be sent back.
            return "Union[str, dict[str, Any]]"
        if isinstance(kind, list):
            return f"Optional[{self.annotation({**schema, 'type': kind[0]})}]"
        if "anyOf" in schema:
            choices = [self.annotation(it) for it in schema["anyOf"] if it.get("type") != "null"]
            is_optional = len(choices) < len(schema["anyOf"])
            return f"{'Optional' if is_optional else 'Union'}[{', '.join(choices)}]"
        if "enum" in schema or "const" in schema:
            return f"Literal{json.dumps(schema.get('enum') or [schema['const']])}"
        if kind == "array":
            return f"list[{self.annotation(schema['items'])}]"
        return SCALARS[schema["type"]]

    def named(self, name: str) -> str:
        schema = self.definitions[name]
        if schema.get("type") != "object":
            return self.annotation(schema)
        if name not in self.classes:
            required = schema.get("required", [])
            properties = schema.get("properties", {})
            names = required + [it for it in properties if it not in required]
            fields = [self.field(it, properties[it], it in required) for it in names]
            head = f"@dataclass\nclass {name}{BASES.get(name, '')}:\n{docstring(schema)}\n"
            self.classes[name] = head + "".join(fields)
        return name

    def field(self, name: str, schema: Schema, is_required: bool) -> str:
        annotation = self.annotation(schema)
        if is_required:
            pass
        elif annotation == "bool":
            annotation += " = False"
        elif annotation.startswith("list["):
            annotation += " = field(default_factory=list)"
        elif schema.get("default") == {}:
            annotation += f" = field(default_factory={annotation})"
        else:
            annotation = f"Optional[{annotation}] = None"
        return f"    {name}: {annotation}\n{docstring(schema)}"


def docstring(schema: Schema) -> str:
    return f'    """{schema["description"]}"""\n' if "description" in schema else ""


def generate() -> str:
    schema = json.loads(SCHEMA.read_text(encoding="utf-8"))
    generator = Generator(schema["definitions"])
    for method in schema["properties"].values():
        for part, reference in method.get("properties", {}).items():
            if part != "params":
                generator.annotation(reference)
    source = "\n\n".join([HEAD, *generator.classes.values()])
    ruff = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(OUTPUT)]
    return subprocess.check_output(ruff, input=source, encoding="utf-8")


if __name__ == "__main__":
    OUTPUT.write_text(generate(), encoding="utf-8")
