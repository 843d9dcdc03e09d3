"""Says what to set up differently when the plain answer does not get through a gateway."""

from streamref.probe.gateway.seen import Seen


def why_untestable(seen: Seen, upstream_url: str, model: str) -> str | None:
    client, upstream, api = seen.client, seen.upstream, seen.upstream.api
    came = f"Came: {seen.what_came}"
    if client.ending == "unreachable":
        return (
            f"Cannot connect to the gateway: {client.problem}. Start it first, and check its URL."
        )
    if upstream.requests:
        if client.status == 200 and (seen.message.get("content") or client.text):
            return None
        return (
            "The gateway called the upstream and got a whole answer, but the client got no text "
            f"in a Messages stream.\n{came}\n"
            "Look at the gateway's log, or save its response and give that to streamref check."
        )
    base_url = upstream_url + api.base_path
    lines = [f"The gateway did not ask {base_url} for a message.", came]
    posts = [stray for stray in upstream.strays if stray.startswith("POST ")] or upstream.strays
    if posts:
        advice = (text for end, text in api.wrong_paths.items() if posts[0].endswith(end))
        other = f"The probe answers only at a path that ends in {api.endpoint}."
        return "\n".join([*lines, f"It sent {posts[0]}. {next(advice, other)}"])
    if client.status in (401, 403):
        lines.append(
            "If the gateway wants a key, add --header 'Authorization: Bearer KEY', as the SDK "
            "sends it. If it reads only x-api-key, it refuses the SDK too."
        )
    if client.status == 200:
        lines.append("Something else answered, perhaps a real provider, so nothing more is sent.")
    lines += [
        f"Set the base URL of its upstream to {base_url}, with any key, and restart it.",
        f"The request named the model {model}. Give one that it routes there with --model.",
        "The probe listens on 127.0.0.1 only, so a container needs the host's network.",
    ]
    return "\n".join(lines)
