"""Format 2 knows what each die was for, and has ways, events, pictures and guards who answer the alert.

An evening that began without those goes on as it was played.
"""

from typing import Any

Json = dict[str, Any]

SQL = (
    "ALTER TABLE journal ADD COLUMN asked TEXT NOT NULL DEFAULT '[]'",
    "CREATE TABLE pictures (digest TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT",
)


def thing(part: str, row: Json) -> Json:
    match part:
        case "stat_blocks":
            return _creature(row)
        case "rules":
            return row | {"guards_respond": False}
        case "guards":
            return row | {"found": "body_found" in row["counted"]}
        case "zones":
            return row | {"loot": [loot | {"reported": loot["missed"]} for loot in row["loot"]]}
        case "activities":
            return {"total" if name == "stealth" else name: value for name, value in row.items()}
        case "underway":
            return row | {"command": command(row["command"])}
    return row


def command(data: Json) -> Json:
    if data.get("creature"):
        return data | {"creature": _creature(data["creature"])}
    if data.get("rules"):
        return data | {"rules": thing("rules", data["rules"])}
    return data | {"commands": list(map(command, data["commands"]))} if "commands" in data else data


def entry(data: Json) -> Json:
    return data


def _creature(row: Json) -> Json:
    return row | {"skills": row["skills"] | {"thieves' tools": (row["abilities"]["dex"] - 10) // 2}}
