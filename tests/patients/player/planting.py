"""Plants a secret in every text field that a schema has, so that a new field is searched for unasked."""

from rules.commands import COMMANDS

# It names a hidden NPC, so that it is a secret as the cause of a blow too.
SECRET = "Quillon frobnicates"
SHORTEST_TEXT = 120  # a field that holds less is a duration, or dice
# The fields whose words players may read, and those that name something else. Any other is a secret.
NOT_SECRET = {
    *("name", "symptoms", "vectors", "needs", "clues.text", "damage_type", "spares", "equipment"),
    *("mistaken_for", "cures", "festers", "venom", "ailments", "condition", "type", "ends_cause_of", "immunities"),
    *("Injury.description", "Injury.scar", "Injury.from"),
    *("AddBody.cause", "AddBody.false_clue"),
}


def planted_entry(entry):
    """The fields of a library entry, with the secret in each of its texts."""
    schema = type(entry).model_json_schema()
    fields = entry.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    return _planted(fields, schema, schema, [type(entry).__name__], SHORTEST_TEXT)


def planted_command(command):
    """The same for a command's free text. Its shorter fields are the names of people and things."""
    model = COMMANDS[command["do"]]
    schema = model.model_json_schema()
    return _planted(command, schema, schema, [model.__name__], SHORTEST_TEXT + 1)


def _planted(value, schema, root, path, shortest):
    if path[-1] in NOT_SECRET or ".".join(path[-2:]) in NOT_SECRET:
        return value
    if "$ref" in schema:
        return _planted(value, root["$defs"][schema["$ref"].rpartition("/")[2]], root, path, shortest)
    for choice in schema.get("anyOf", []):
        value = _planted(value, choice, root, path, shortest)
    if schema.get("maxLength", 0) >= shortest:
        return SECRET
    if isinstance(schema.get("items"), dict):
        items = [_planted(item, schema["items"], root, path, shortest) for item in value or [None]]
        return value if items == [None] else items
    if "properties" in schema and isinstance(value, dict):
        fields = {
            name: _planted(value.get(name), field, root, [*path, name], shortest)
            for name, field in schema["properties"].items()
        }
        return value | {name: field for name, field in fields.items() if field is not None}
    return value
