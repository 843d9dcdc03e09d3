"""What a snippet raises when its stream breaks."""

_RAISED = {
    "cut": "EOFError: The stream was cut",
    "error": r"(anthropic.APIStatusError|RuntimeError): .*overloaded_error",
    "drop": r"anthropic.APIConnectionError|httpx2.RemoteProtocolError",
}


def raised_after(fault):
    """A pattern for the last line of the traceback."""
    return _RAISED[fault.kind]
