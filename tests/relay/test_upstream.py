"""Where a request goes, and where it does not. A loopback decoy stands for Anthropic's API."""

import json
import os
import select
import shutil
import socket
import ssl
import subprocess
import sys

import anthropic
import pytest

from streamref.errors import StreamrefError
from streamref.relay import recorder, watcher
from streamref.relay.upstream import Upstream
from tests.conftest import require
from tests.relay.scripted import (
    BODY,
    HALF,
    HEALTHY,
    KEY,
    WAIT,
    Scripted,
    body_of,
    close,
    relaying,
    request,
    reset,
    through,
    whole,
)
from tests.support import REQUEST, client_for

WHOLE = (200, BODY, "end")


@pytest.fixture(autouse=True)
def decoy(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ANTHROPIC_CONFIG_DIR", str(tmp_path))
    with Scripted(HEALTHY) as api:
        monkeypatch.setattr("streamref.relay.upstream.API", api.url)
        yield api


def stop_reason(client):
    with client.messages.stream(**REQUEST) as stream:
        return stream.get_final_message().stop_reason


@pytest.mark.parametrize(
    "url",
    ["", "127.0.0.1:1", f"http://a:{KEY}@127.0.0.1:1", f"http://127.0.0.1:1?key={KEY}", "http://["],
)
def test_a_bad_upstream_is_refused_and_not_quoted(url):
    with pytest.raises(StreamrefError, match="--to") as raised:
        Upstream(url)
    assert KEY not in str(raised.value)


def with_key(*headers, path="/v1/messages", body=b"{}"):
    sent = request(path, body=body, headers=headers)
    return sent.replace(f"X-Api-Key: {KEY}\r\n".encode(), b"")


@pytest.mark.parametrize(
    ("sent", "passes"),
    [
        (with_key(f"x-api-key: {KEY}"), True),
        (with_key(f"Authorization: Bearer {KEY}", "X-Api-Key:", "Idempotency-Key: 1"), True),
        (with_key(path="/v1/oauth/token", body=b'{"refresh_token": "sk-ant-ort01-dummy"}'), True),
        (with_key("Authorization: Bearer sk-litellm-1234"), False),
        (with_key("x-api-key: x"), False),
        (with_key(f"x-api-key: {KEY}", "Authorization: Bearer sk-or-1234"), False),
        (with_key(f"x-api-key: {KEY}", "Helicone-Auth: Bearer sk-helicone-1234"), False),
        (with_key(f"x-api-key: {KEY}", path="/v1/messages?key=gateway"), False),
        (with_key(), False),
    ],
    ids=["key", "bearer", "renewal", "gateway", "short", "both", "header", "query", "keyless"],
)
def test_only_anthropics_credentials_go_to_an_upstream_that_nobody_named(decoy, sent, passes):
    (status, body, _), _ = through(None, sent)
    assert (status, decoy.connections) == ((200, 1) if passes else (403, 0))
    assert passes or b"--to" in body
    assert through(decoy.url, sent)[0] == WHOLE


def test_the_default_upstream_gets_its_own_cookie_back_and_no_gateways(decoy):
    decoy.scripts = [(whole(200, BODY, "Set-Cookie: visit=1; Path=/"),)]
    with relaying() as relay:
        client = anthropic.Anthropic(api_key=KEY, base_url=relay.url)
        assert [stop_reason(client), stop_reason(client)] == ["end_turn"] * 2
        with pytest.raises(anthropic.PermissionDeniedError, match="--to"):
            stop_reason(client.with_options(default_headers={"Cookie": "visit=1; login=gateway"}))
    assert [b"Cookie: visit=1\r\n" in sent for sent in decoy.requests] == [False, True]


def test_the_sdk_does_not_retry_the_refusal():
    with relaying() as relay, pytest.raises(anthropic.PermissionDeniedError, match="--to"):
        stop_reason(client_for(relay).with_options(max_retries=2))
    assert relay.calls.qsize() == 1


@pytest.mark.exhaustive
def test_the_key_of_a_gateway_in_a_dotenv_file_goes_nowhere(decoy, tmp_path, monkeypatch, capfd):
    app = "import anthropic, dotenv; dotenv.load_dotenv('.env')\n"
    command = [sys.executable, "-c", f"{app}anthropic.Anthropic().messages.create(**{REQUEST})"]
    monkeypatch.chdir(tmp_path)
    settings = "ANTHROPIC_BASE_URL=http://127.0.0.1:1\nANTHROPIC_API_KEY=gateway-key"
    (tmp_path / ".env").write_text(settings)
    assert watcher.watch(None, None, 0, command) == 1
    said = capfd.readouterr().err
    assert said.startswith(f"watch: passing requests on to {decoy.url} (the default")
    assert "watch #1: not sent" in said and "gateway-key" not in said
    with pytest.raises(StreamrefError, match="set ANTHROPIC_BASE_URL"):
        recorder.record("run.sse", command, force=False)
    assert decoy.connections == 0


def write_profile(folder, name, url):
    config = {"base_url": url, "authentication": {"type": "user_oauth"}}
    token = {"type": "oauth_token", "access_token": f"token-of-{name}"}
    for kind, content in {"configs": config, "credentials": token}.items():
        (folder / kind).mkdir(0o700, exist_ok=True)
        (file := folder / kind / f"{name}.json").touch(0o600)
        file.write_text(json.dumps(content))


FEDERATION = {"FEDERATION_RULE_ID": "r", "ORGANIZATION_ID": "o", "IDENTITY_TOKEN": "t"}


@pytest.mark.parametrize("active", ["", "work\n"])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"PROFILE": "other"},
        {"PROFILE": "other", "API_KEY": KEY},
        {"AUTH_TOKEN": KEY},
        {"BASE_URL": "http://127.0.0.1:9"},
        FEDERATION,
        FEDERATION | {"PROFILE": "other"},
    ],
    ids=lambda settings: "+".join(settings),
)
def test_the_upstream_is_where_the_sdk_would_go(decoy, tmp_path, monkeypatch, settings, active):
    for port, name in enumerate(["default", "work", "other"], 1):
        write_profile(tmp_path, name, f"http://127.0.0.1:{port}/path")
    (tmp_path / "active_config").write_text(active)
    for name, value in settings.items():
        monkeypatch.setenv(f"ANTHROPIC_{name}", value)
    # The client is only built, and sends nothing.
    address = str(anthropic.Anthropic().base_url).rstrip("/")
    assert str(Upstream().url) == address.replace("https://api.anthropic.com", decoy.url)


def test_a_profiles_gateway_gets_that_profiles_key_and_no_other(decoy, tmp_path):
    write_profile(tmp_path, "other", "http://127.0.0.1:1")
    with Scripted(HEALTHY) as gateway:
        write_profile(tmp_path, "default", gateway.url)
        with relaying() as relay:
            assert stop_reason(anthropic.Anthropic(base_url=relay.url)) == "end_turn"
            for chosen_in_code in ({"api_key": KEY}, {"profile": "other"}):
                with pytest.raises(anthropic.PermissionDeniedError, match="--to"):
                    stop_reason(anthropic.Anthropic(base_url=relay.url, **chosen_in_code))
    [sent] = gateway.requests
    assert (b"Bearer token-of-default" in sent, decoy.connections) == (True, 0)


@pytest.mark.parametrize(
    "location", ["{}/gateway/v2/messages", "/gateway/v2/messages", "../v2/messages"]
)
def test_a_redirect_on_the_same_host_keeps_the_key_the_path_and_the_report(location):
    def moved(_):
        return [whole(307, b"Moved.", f"Location: {location.format(upstream.url)}")]

    with Scripted(moved, HEALTHY) as upstream, relaying(f"{upstream.url}/gateway") as relay:
        assert stop_reason(client_for(relay)) == "end_turn"
        assert relay.calls.get(timeout=WAIT).body == BODY
    first, second = upstream.requests
    assert b"Bearer dummy" in second and second == first.replace(b"/v1/", b"/v2/")


def test_a_redirect_to_another_server_is_left_to_the_program(decoy):
    with Scripted([whole(307, b"", f"Location: {decoy.url}/v1/messages")]) as upstream:
        assert (through(upstream.url)[0][0], decoy.connections) == (307, 0)
        with relaying(upstream.url) as relay:
            assert stop_reason(client_for(relay)) == "end_turn"
    assert b"Bearer" not in decoy.requests[0]


def test_a_redirect_without_end_gets_a_502():
    with Scripted([whole(307, b"", "Location: /again")]) as upstream:
        (status, body, _), _ = through(upstream.url)
    assert (status, b"redirects without end" in body) == (502, True)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    file = tmp_path_factory.mktemp("tls") / "loopback.pem"
    key = file.with_suffix(".key")
    options = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test"
    command = [require(shutil.which("openssl"), "openssl"), *options.split()]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", file]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file, key)
    return file, context


def test_https_passes_only_with_a_certificate_that_is_trusted(certificate, monkeypatch):
    file, context = certificate
    with Scripted(HEALTHY, (*HALF, close), tls=context) as upstream:
        assert "SSL_CERT_FILE" in through(upstream.url)[1].failure
        assert upstream.requests == []
        monkeypatch.setenv("SSL_CERT_FILE", str(file))
        assert through(upstream.url)[0] == WHOLE
        seen, call = through(upstream.url)
    assert (seen[1], seen[2] != "end", call.ending) == (body_of(HALF), True, "drop")


@pytest.mark.parametrize("is_secure", [False, True])
def test_an_early_answer_outlives_a_reset_during_the_upload(certificate, monkeypatch, is_secure):
    file, context = certificate
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    monkeypatch.setattr("tests.relay.scripted._Handler._request", lambda self: self.rfile.read(9))
    with Scripted((whole(413, b"Too large."), reset), tls=context if is_secure else None) as server:
        seen, call = through(server.url, request(body=b"x" * 12_000_000))
    assert (seen, call.ending) == ((413, b"Too large.", "end"), "end")


@pytest.mark.parametrize(
    ("variables", "is_secure"), [("https_proxy http_proxy", False), ("ALL_PROXY", True)]
)
def test_it_goes_through_the_proxy_of_the_environment(
    certificate, monkeypatch, variables, is_secure
):
    """An https:// proxy speaks only TLS, so a password in clear text would not get through."""

    def tunnel(near):
        with socket.create_connection(upstream.server_address) as far:
            while ready := select.select([near, far], [], [], WAIT)[0]:
                if not (data := ready[0].recv(65536)):
                    return
                (far if ready[0] is near else near).sendall(data)

    file, context = certificate
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    login = b"bWU6cGFzcyB3b3Jk"
    scripts = (b"HTTP/1.1 200 OK\r\n\r\n", tunnel), [whole(407, b"")], [whole(403, login)]
    with (
        Scripted(HEALTHY, tls=context) as upstream,
        Scripted(*scripts, tls=context if is_secure else None) as proxy,
    ):
        for name in variables.split():
            monkeypatch.setenv(name, proxy.url.replace("//", "//me:pass%20word@"))
        assert through(upstream.url)[0] == WHOLE
        failure = through(upstream.url)[1].failure
        assert through("http://127.0.0.1:1")[1].masked_body() == b"*" * len(login)
    assert "through the proxy" in failure and "407" in failure and "word" not in failure
    assert login in proxy.requests[0] and KEY.encode() not in proxy.requests[0]
    assert proxy.requests[2].startswith(b"POST http://127.0.0.1:1/v1/messages ")


def test_a_proxy_that_cannot_be_used_is_found_at_the_start(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "ftp://me:password@127.0.0.1:1")
    with pytest.raises(StreamrefError, match="ALL_PROXY") as raised:
        Upstream("http://127.0.0.1:1")
    assert "password" not in str(raised.value)
