"""Turns events into a message and findings, and a message into events. It knows nothing of files.

`checker` takes a response's events one at a time, and hands each message to a `lifecycle`, which
hands its blocks to `blocks`. `naming`, `fields` and `content` judge one event or finished block,
`assemble` builds the message, and `findings` collects what they report. They all read the reference
as plain data, which `schema` describes. `emit` goes the other way.
"""
