"""What the installed SDK calls each entry: the names that `print(event)` and a traceback show."""

from collections.abc import Iterator
from typing import get_args

import anthropic
import httpx2

from streamref.reference import Reference
from streamref.review import sdk_types
from streamref.review.drift import Comparison
from streamref.review.sdk_types import APIS, SdkClass

# What the SDK's `types` package calls the union of each section's entries.
UNIONS = {
    "blocks": "ContentBlock",
    "deltas": "RawContentBlockDelta",
    "stop_reasons": "StopReason",
    "error_types": "ErrorType",
}


def _compared(reference, api):
    """Each path that `drift` compares with a class of the SDK, and that class."""
    pairs = []

    class Noting(Comparison):
        def _fields(self, owner, fields, cls, tagged=False):
            pairs.append((owner, cls))
            return super()._fields(owner, fields, cls, tagged)

    list(Noting(reference, api).run())
    helpers = sdk_types.union("helper_events", api).by_tag()
    events = (event.name for event in reference.events if event.name in helpers)
    return pairs + [(f"events/{name}", helpers[name]) for name in events]


def sdk_names(reference: Reference) -> dict[str, list[str]]:
    """By the key of an entry or a field, or by the name of a section. Stable names come first."""
    names: dict[str, list[str]] = {}
    for api in APIS:
        for key, cls in _compared(reference, api):
            names.setdefault(key, []).extend(_names_of(cls))
    for section, name in UNIONS.items():
        assert hasattr(anthropic.types, name)
        names[section] = [name, *filter(_is_beta_type, [f"Beta{name}"])]
    for error in reference.error_types:
        names[f"error_types/{error.name}"] = [_exception_for(error.http)]
    return {key: list(dict.fromkeys(found)) for key, found in sorted(names.items())}


def sdk_aliases(names: dict[str, list[str]]) -> dict[str, list[str]]:
    """The SDK's other public names, by the key of the entry in `names` that they belong to.

    Pages do not show these, but search finds them: older names such as ContentBlockDeltaEvent, the
    classes of an error's body, and the exception that each error code has.
    """
    keys = {name: key for key, listed in reversed(names.items()) for name in listed}
    aliases: dict[str, set[str]] = {}
    for name, cls in _exported_classes():
        if name not in keys and (key := _key_of(cls, keys)) in names:
            aliases.setdefault(key, set()).add(name)
    return {key: sorted(found) for key, found in sorted(aliases.items())}


def _exported_classes() -> Iterator[tuple[str, type]]:
    for module in (anthropic, anthropic.types, anthropic.types.beta):
        for name in dir(module):
            if name.isidentifier() and isinstance(cls := getattr(module, name), type):
                yield name, cls


def _key_of(cls: type, keys: dict[str, str]) -> str:
    if issubclass(cls, Exception):
        return next((keys[base.__name__] for base in cls.__mro__ if base.__name__ in keys), "")
    name = cls.__name__.partition("[")[0]
    if name.endswith("ErrorObject") and issubclass(cls, anthropic.BaseModel):
        return "error_types/" + "".join(get_args(cls.model_fields["type"].annotation))
    return keys.get(name, "")


def _names_of(cls: SdkClass) -> list[str]:
    """`messages.stream()` puts its own subclasses, such as ParsedTextBlock, in place of some."""
    parsed = [sub for sub in cls.__subclasses__() if sub.__name__ == f"Parsed{cls.__name__}"]
    return [each.__name__.partition("[")[0] for each in (cls, *parsed)]


def _is_beta_type(name: str) -> bool:
    return hasattr(anthropic.types.beta, name)


def _exception_for(status: int) -> str:
    """The class that a client raises for this HTTP status. No request leaves the process."""
    transport = httpx2.MockTransport(lambda request: httpx2.Response(status))
    with httpx2.Client(transport=transport, trust_env=False) as http:
        client = anthropic.Anthropic(
            api_key="dummy", base_url="http://127.0.0.1", http_client=http, max_retries=0
        )
        try:
            client.get("/", cast_to=object)
        except anthropic.APIStatusError as error:
            return type(error).__name__
    raise ValueError(f"The SDK raises nothing for HTTP {status}.")
