"""Reads a capture, in whatever form it has, and hands its events to the checker.

Theory of operation. People's words around their events have no end, so no reader depends on them.
`forms` and `paste` try these readers in turn, and the report names the one that fits:

    containers   a HAR file, a cassette or Bedrock's frames, which hold responses
    http         a response with its headers, or given with --wire; `wire` reads it with no repair
    body         `event:` and `data:` frames, mended of what copying did to them
    strings      events inside quoted strings, decoded and read again
    values       events among any other text
    outline      the names of events with no values
    symptoms     none of these: an error message, or `unreadable` says what it is instead

Three rules hold for all of them:

1. Only a response or a body can have a framing fault. A log shows what a program printed.
2. Nothing is lost in silence. Text that looks like part of an event, and gives none, is a gap.
3. Blame must survive doubt. See `doubt`, and `order` for a log that is reversed or doubled.
"""

from streamref.capture.judge import Judgement, Report, check, events_in, judge

__all__ = ["Judgement", "Report", "check", "events_in", "judge"]
