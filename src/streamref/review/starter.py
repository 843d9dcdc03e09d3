"""A YAML entry to start from, for something that the SDK has and the reference lacks."""

from typing import Any

from streamref.reference.model import Status
from streamref.review.sdk_types import SdkClass, SdkField, fields_of
from streamref.stream.jsontext import Json


def _todo() -> Json:
    return {"en": "TODO", "pt-BR": "TODO"}


def field_starter(name: str, field: SdkField, api: Status) -> Json:
    return {
        "name": name,
        "type": str(field.type),
        **({"optional": True} if field.optional else {}),
        **({"status": api} if api == "beta" else {}),
        **({"values": field.type.values} if field.type.values else {}),
        "summary": _todo(),
    }


def entry_starter(section: str, name: str, cls: SdkClass | None, api: Status) -> Json:
    own = {key: field for key, field in (fields_of(cls) if cls else {}).items() if key != "type"}
    extra: dict[str, dict[str, Any]] = {
        "events": {"kind": "other", "anywhere": True, "when": _todo()},
        "blocks": {"kind": "other"},
        "deltas": {"blocks": ["TODO"], "merge": "append", "into": {key: key for key in own}},
        "error_types": {"http": 500, "retry": False},
        "helper_events": {"follows": "TODO"},
    }
    fields = [field_starter(key, field, "stable") for key, field in own.items()]
    return {
        "name": name,
        "status": api,
        "source": "sdk",
        **extra.get(section, {}),
        "summary": _todo(),
        **({"fields": fields} if fields else {}),
    }
