"""The responses for the names that a user gave to the command or to the fixture."""

from collections.abc import Sequence

from streamref.errors import StreamrefError
from streamref.replay.queued import Response
from streamref.replay.sources.recording import responses_of


def responses_named(names: Sequence[str], wire: bool, pace: bool) -> list[Response]:
    responses = [response for name in names for response in responses_of(name, wire, pace)]
    if pace and not any(response.pace for response in responses):
        raise StreamrefError(
            f"There are no times to keep to in {', '.join(names)}. "
            "Only a file from `streamref watch --save` has them. For others, give a delay."
        )
    return responses
