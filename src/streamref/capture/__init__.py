"""Reads a capture, in whatever form it has, and hands its events to the checker.

Theory of operation. People's words around their events have no end, so no reader depends on them.
`forms` and `paste.choose` try these readers in turn, and the report names the one that fits:

    container   a HAR file, a cassette or Bedrock's frames, which hold responses   containers/
    response    a response with its headers, or given with --wire; never repaired  http/
    body        `event:` and `data:` frames, mended of what copying did to them    paste/body
    strings     events inside quoted strings, decoded and read again               paste/strings
    values      events among any other text                                        paste/values
    outline     the names of events with no values                                 paste/outline
    message     none of these: a known error, or else what the input is instead    error_texts

Three rules hold for all of them:

1. Only a response or a body can have a framing fault. A log shows what a program printed.
2. Nothing is lost in silence. Text that looks like part of an event, and gives none, is a gap.
3. Blame must survive doubt. See `doubt`, and `order` for a log that is reversed or doubled.

The readers' own words:

    hole       A hidden part of one event: the dots in `{"id": "msg_1", ...}`, or `[Object]`. It is
               unknown and not absent, so it is never a fault.
    gap        A place between events where whole events may be missing: a line of dots, a frame
               that does not parse, or any other text. `stream.events.Cause` lists the kinds.
    margin     What stands at the start of every line: an indent, `> ` or `9:15 INFO `.
    lead       What stands before one value on its line: `9:15 INFO got ` in `9:15 INFO got {...}`.
    label      A line of other text that only names the event next to it, such as `event: ping`.
    cut        The stream ends before `message_stop`, and nothing follows. It has no other meaning:
               a log *clips* a long line, a person *shortens* a paste, and a limit on tokens makes
               an answer *stop short*.

The inspector runs this package and `stream` in a browser. So they import only the standard
library, but for click in `describe` and PyYAML in `containers.cassette`.
"""
