"""What is measured: each file, the command that runs it, and the packages that it tries."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).parents[1]
# The ports that the gateways' files and commands name. A run puts free ones in their place.
GATEWAY_PORT, UPSTREAM_PORT = 4000, 8100
# A careful program is told to allow this much silence, and the probe waits three times as long.
SILENCE_SECONDS = 5
_PIP, _NPM = "clients.lock", "package-lock.json"


@dataclass(frozen=True)
class Software:
    title: str
    packages: tuple[str, ...]
    # The lock file that holds those packages. None for a program that the system installs.
    lock: str | None

    def locked_versions(self) -> dict[str, str]:
        if self.lock is None:
            return {}
        text = (FOLDER / self.lock).read_text("utf-8")
        if self.lock.endswith(".json"):
            installed = json.loads(text)["packages"]
            return {name: installed[f"node_modules/{name}"]["version"] for name in self.packages}
        pins = dict(re.findall(r"^(\S+)==(\S+)", text, re.MULTILINE))
        return {name: pins[name] for name in self.packages}


@dataclass(frozen=True)
class Subject:
    """One column of a table."""

    software: Software
    file: Path
    # What runs the file, in the file's folder.
    command: str

    @property
    def name(self) -> str:
        return self.file.stem.replace("_", "-")

    @property
    def source(self) -> str:
        return self.file.read_text("utf-8")


class Client(Subject):
    """A program that prints the answer's text."""


class RawReader(Subject):
    """A program that prints the events."""


@dataclass(frozen=True)
class Gateway(Subject):
    # What `streamref probe` needs beside the two addresses.
    options: str = ""
    path: str = ""
    environment: dict[str, str] = field(default_factory=dict)


def _programs(stem: str, suffix: str, software: Software) -> list[Subject]:
    runner = {".py": "python", ".js": "node"}[suffix]
    first, careful, raw = (
        FOLDER / "clients" / f"{stem}_{way}{suffix}" for way in ("first", "careful", "raw")
    )
    return [
        Client(software, first, f"{runner} {first.name}"),
        Client(software, careful, f"{runner} {careful.name} {SILENCE_SECONDS}"),
        RawReader(software, raw, f"{runner} {raw.name}"),
    ]


def _litellm(file: str, options: str = "", path: str = "", **environment: str) -> Gateway:
    return Gateway(
        Software("LiteLLM", ("litellm",), "litellm.lock"),
        FOLDER / "gateways" / file,
        f"litellm --config {file} --host 127.0.0.1 --port {GATEWAY_PORT}",
        f"--header 'x-api-key: sk-only-for-this-test' {options}",
        path,
        environment,
    )


def _nginx(file: str) -> Gateway:
    software = Software("nginx", ("nginx",), None)
    return Gateway(software, FOLDER / "gateways" / file, f"nginx -e stderr -p . -c {file}")


SUBJECTS: list[Subject] = [
    *_programs("python_sdk", ".py", Software("Python SDK", ("anthropic",), _PIP)),
    *_programs(
        "langchain",
        ".py",
        Software("LangChain", ("langchain", "langchain-anthropic", "anthropic"), _PIP),
    ),
    *_programs(
        "pydantic_ai", ".py", Software("Pydantic AI", ("pydantic-ai-slim", "anthropic"), _PIP)
    ),
    *_programs("typescript_sdk", ".js", Software("TypeScript SDK", ("@anthropic-ai/sdk",), _NPM)),
    *_programs("ai_sdk", ".js", Software("Vercel AI SDK", ("ai", "@ai-sdk/anthropic"), _NPM)),
    _litellm("litellm-anthropic.yaml"),
    _litellm(
        "litellm-pass-through.yaml",
        path="/anthropic",
        ANTHROPIC_API_BASE=f"http://127.0.0.1:{UPSTREAM_PORT}",
        ANTHROPIC_API_KEY="dummy",
    ),
    _litellm("litellm-openai.yaml", "--upstream openai"),
    Gateway(
        Software("@musistudio/llms", ("@musistudio/llms",), _NPM),
        FOLDER / "gateways" / "llms.cjs",
        "node llms.cjs",
        "--upstream openai --model upstream,some-model",
    ),
    _nginx("nginx-default.conf"),
    _nginx("nginx-advised.conf"),
]
