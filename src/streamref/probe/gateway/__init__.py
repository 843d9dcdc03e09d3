"""Stands on both sides of a gateway, and compares what went in with what came out.

    client  ->  the user's gateway  ->  upstream

`upstream` answers the gateway, as the Messages API or as OpenAI's `chat_completions`. `client` asks
the gateway and keeps what arrives. `run` takes the two through a case, and `compare` judges what
was `seen`. `history` makes and compares a second turn. `setup` says what to change if not even the
plain answer gets through.
"""
