"""The OpenAPI description of request bodies, from the same classes that check them."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from patients.engine.running import Rewind
from rules.commands import COMMANDS
from rules.library import PoolAilment, Power, Remedy, SimpleAilment, StagedAilment

_PLACE = "#/components/schemas/"
_ENTRIES: dict[str, list[type[BaseModel]]] = {
    "add_ailment": [PoolAilment, StagedAilment, SimpleAilment],
    "add_power": [Power],
    "add_remedy": [Remedy],
}


def json_body(name: str) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": {"$ref": _PLACE + name}}}}}


def components(*others: type[BaseModel]) -> dict[str, Any]:
    commands: list[type[BaseModel]] = [*COMMANDS.values(), Rewind]
    models = [*others, *commands, *(model for models in _ENTRIES.values() for model in models)]
    _, described = models_json_schema([(model, "validation") for model in models], ref_template=_PLACE + "{model}")
    schemas: dict[str, Any] = described["$defs"]
    for name, command in COMMANDS.items():
        schemas[command.__name__]["properties"]["do"] = {"type": "string", "const": name}
        if name in _ENTRIES:
            schemas[command.__name__]["anyOf"] = [{"$ref": _PLACE + model.__name__} for model in _ENTRIES[name]]
    schemas["Command"] = {
        "oneOf": [{"$ref": _PLACE + model.__name__} for model in commands],
        "example": {"do": "advance", "by": "10 minutes"},
    }
    return schemas
