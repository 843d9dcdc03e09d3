"""The cases, as data. The command, the guide and the playground all read them here."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from streamref.replay.faults import Fault
from streamref.stream.jsontext import Json

PLAIN = "plain"
ANSWER = "High tide in São Luís 🌊 is at 6:42, and the water is lowest around midday."
# `Fault` never sends a stream's last event, so a count this large sends all the others.
_ALL_BUT_THE_LAST = 1_000_000


@dataclass(frozen=True)
class Case:
    name: str
    # One sentence, by language.
    about: dict[str, str]
    # The page and anchor that say why it matters, below a language's root.
    link: str


@dataclass(frozen=True)
class ProgramCase(Case):
    """One request gets the answer with this `fault`, `stop_reason` or HTTP `status`."""

    fault: Fault | None = None
    stop_reason: str | None = None
    status: int | None = None

    @property
    def is_failure(self) -> bool:
        return bool(self.stop_reason or self.status or (self.fault and self.fault.breaks))

    @property
    def stalls(self) -> bool:
        return self.fault is not None and self.fault.effect.ending == "stall"


def _about(english: str, portuguese: str) -> dict[str, str]:
    return {"en": english, "pt-BR": portuguese}


PROGRAM_CASES = (
    ProgramCase(
        PLAIN,
        _about("A whole answer, with nothing wrong.", "Uma resposta inteira, sem nada de errado."),
        "guides/basics.md#basics",
    ),
    ProgramCase(
        "cut",
        _about(
            "The response ends in the middle of the text, with no error.",
            "A resposta termina no meio do texto, sem nenhum erro.",
        ),
        "troubleshooting.md#cut-stream",
        fault=Fault("cut"),
    ),
    ProgramCase(
        "cut-before-stop",
        _about(
            "The text and the stop reason arrive, but `message_stop` does not.",
            "O texto e o motivo de parada chegam, mas o `message_stop` não.",
        ),
        "reference/findings.md#message-stop-missing",
        fault=Fault("cut", after=_ALL_BUT_THE_LAST),
    ),
    ProgramCase(
        "drop",
        _about(
            "The connection drops in the middle of the text.", "A conexão cai no meio do texto."
        ),
        "guides/retries.md#failures",
        fault=Fault("drop"),
    ),
    ProgramCase(
        "error-event",
        _about(
            "An `error` event comes in the middle of the text, under status 200.",
            "Um evento `error` chega no meio do texto, com status 200.",
        ),
        "troubleshooting.md#error-event",
        fault=Fault("error"),
    ),
    # With a 429 or a 529 the SDK would ask again by itself, and the program would see no error.
    ProgramCase(
        "http-error",
        _about(
            "The request gets status 400, which the SDK does not retry.",
            "A requisição recebe o status 400, e o SDK não tenta de novo.",
        ),
        "reference/errors.md#error-types",
        status=400,
    ),
    ProgramCase(
        "max-tokens",
        _about(
            "The stream is complete, but the token limit stopped the answer halfway.",
            "O stream está completo, mas o limite de tokens parou a resposta na metade.",
        ),
        "reference/stop-reasons.md#max_tokens",
        stop_reason="max_tokens",
    ),
    ProgramCase(
        "refusal",
        _about(
            "The stream is complete, but a refusal stopped the answer halfway.",
            "O stream está completo, mas uma recusa parou a resposta na metade.",
        ),
        "reference/stop-reasons.md#refusal",
        stop_reason="refusal",
    ),
    ProgramCase(
        "bytes",
        _about(
            "The whole answer arrives one byte at a time, which splits lines and characters.",
            "A resposta inteira chega um byte por vez, o que parte linhas e caracteres.",
        ),
        "guides/sse.md#raw",
        fault=Fault("bytes"),
    ),
    ProgramCase(
        "stall",
        _about(
            "The stream goes silent in the middle of the text, and stays open.",
            "O stream fica em silêncio no meio do texto e continua aberto.",
        ),
        "guides/retries.md#deadline",
        fault=Fault("stall"),
    ),
)

UpstreamName = Literal["anthropic", "openai"]
UPSTREAMS: tuple[UpstreamName, ...] = get_args(UpstreamName)
# What a gateway is judged on. Each has a function in gateway/compare.py.
Check = Literal[
    "content", "wire", "usage", "buffering", "pings", "client-leaves", "headers", "body", "failure"
]


@dataclass(frozen=True, kw_only=True)
class GatewayCase(Case):
    check: Check
    # What to change in a gateway that fails it.
    fix: str
    # The upstreams with which it makes sense.
    upstreams: tuple[UpstreamName, ...] = UPSTREAMS
    # What the client adds to its request.
    headers: dict[str, str] = field(default_factory=dict)
    body: Json = field(default_factory=dict)
    # The upstream's answer: its blocks, and the other fields of its message.
    content: tuple[str | Json, ...] = (ANSWER,)
    fields: Json = field(default_factory=dict)
    # Whether the pieces of its tool calls take turns.
    interleaves: bool = False
    fault: Fault | None = None
    status: int | None = None


def _tool(name: str, *arguments: str) -> Json:
    properties = {argument: {"type": "string"} for argument in arguments}
    return {"name": name, "input_schema": {"type": "object", "properties": properties}}


def _call(name: str, **arguments: str) -> Json:
    return {"type": "tool_use", "name": name, "input": arguments}


_TOOLS = {"tools": [_tool("get_tide", "port", "day"), _tool("get_wind", "port"), _tool("get_time")]}
_TIDE_CALL = _call("get_tide", port="São Luís", day="the day after tomorrow")
_WIND_CALL = _call("get_wind", port="Cabo de Santo Agostinho")
_NO_ENDING = "If the upstream ends with no stop reason, send an error event and no ending."
_KEEP_THE_ERROR = (
    "Wait for the upstream's status before you send yours. Keep that status and retry-after, "
    "and name the error's type in the body. Clients decide by these when to ask again."
)

# Failures come last, since a gateway may stop calling an upstream that has failed.
GATEWAY_CASES = (
    GatewayCase(
        PLAIN,
        _about("A text answer arrives whole.", "Uma resposta em texto chega inteira."),
        "guides/gateway.md#emitter",
        check="content",
        fix="Pass on all of the text, once, and end with the stop reason end_turn.",
    ),
    GatewayCase(
        "wire",
        _about(
            "The checker finds no error and no warning in that answer, its content type included.",
            "O verificador não acha erro nem aviso nessa resposta, nem no tipo de conteúdo.",
        ),
        "reference/findings.md#findings",
        check="wire",
        fix="Mend each finding. The page below explains them by name.",
    ),
    GatewayCase(
        "split-character",
        _about(
            "Text survives when the upstream's chunks split its lines and characters.",
            "O texto sobrevive quando os chunks do upstream partem linhas e caracteres.",
        ),
        "reference/findings.md#replacement-character",
        check="content",
        fix="Keep the bytes of an unfinished line until the rest comes, and decode only then.",
        fault=Fault("bytes"),
    ),
    GatewayCase(
        "thinking",
        _about(
            "Thinking arrives with its signature unchanged.",
            "O pensamento chega com a assinatura inalterada.",
        ),
        "troubleshooting.md#signature",
        check="content",
        fix="Pass on thinking_delta and signature_delta unchanged. The next request needs both.",
        upstreams=("anthropic",),
        body={"thinking": {"type": "enabled", "budget_tokens": 1024}},
        content=({"type": "thinking", "thinking": "The table gives two tides a day."}, ANSWER),
    ),
    GatewayCase(
        "tool-call",
        _about(
            "A tool call that follows text keeps its name and its arguments.",
            "Uma chamada de ferramenta que vem depois de um texto mantém o nome e os argumentos.",
        ),
        "guides/tool-calls.md#arguments",
        check="content",
        fix="Open a block for the call, pass on every piece of its JSON, and stop with tool_use.",
        body=_TOOLS,
        content=("I'll check.", _TIDE_CALL),
    ),
    GatewayCase(
        "parallel-calls",
        _about(
            "Two tool calls in one answer stay two.",
            "Duas chamadas de ferramenta em uma resposta continuam sendo duas.",
        ),
        "guides/gateway.md#emitter",
        check="content",
        fix="Give each call a block and an id of its own.",
        body=_TOOLS,
        content=(_TIDE_CALL, _WIND_CALL),
    ),
    GatewayCase(
        "interleaved-calls",
        _about(
            "Two tool calls stay apart when their pieces take turns.",
            "Duas chamadas de ferramenta não se misturam quando os fragmentos se alternam.",
        ),
        "guides/gateway.md#emitter",
        check="content",
        fix="Collect the pieces by their index in tool_calls, and send one call after the other.",
        upstreams=("openai",),
        body=_TOOLS,
        content=(_TIDE_CALL, _WIND_CALL),
        interleaves=True,
    ),
    GatewayCase(
        "no-arguments",
        _about(
            "A tool call with no arguments arrives, with an empty input.",
            "Uma chamada de ferramenta sem argumentos chega, com a entrada vazia.",
        ),
        "guides/tool-calls.md#no-arguments",
        check="content",
        fix="Open the block when the call's name comes, and take empty arguments for {}.",
        body=_TOOLS,
        content=(_call("get_time"),),
    ),
    GatewayCase(
        "max-tokens",
        _about(
            "An answer that the token limit stopped says `max_tokens`.",
            "Uma resposta que o limite de tokens parou informa `max_tokens`.",
        ),
        "guides/gateway.md#finish-reasons",
        check="content",
        fix="Send the stop reason max_tokens, which OpenAI calls length.",
        content=("High tide in São Luís is at",),
        fields={"stop_reason": "max_tokens"},
    ),
    GatewayCase(
        "max-tokens-in-call",
        _about(
            "A token limit inside a tool call says `max_tokens` too, so nobody runs half a call.",
            "Um limite de tokens no meio de uma chamada também informa `max_tokens`, para que "
            "ninguém execute meia chamada.",
        ),
        "guides/tool-calls.md#cut",
        check="content",
        fix="Send the stop reason max_tokens even when a tool call has begun.",
        body=_TOOLS,
        content=(
            "I'll check.",
            _call("get_tide") | {"partial_json": '{"port": "Natal", "day": "t'},
        ),
        fields={"stop_reason": "max_tokens"},
    ),
    GatewayCase(
        "refusal",
        _about(
            "An answer that a safety filter stopped says `refusal`.",
            "Uma resposta que um filtro de segurança parou informa `refusal`.",
        ),
        "guides/gateway.md#finish-reasons",
        check="content",
        fix="Send the stop reason refusal, which OpenAI calls content_filter.",
        content=("High tide in São Luís is at",),
        fields={"stop_reason": "refusal"},
    ),
    GatewayCase(
        "stop-sequence",
        _about(
            "An answer that met a stop sequence says so, and names it.",
            "Uma resposta que encontrou uma sequência de parada informa isso, e diz qual foi.",
        ),
        "reference/stop-reasons.md#stop_sequence",
        check="content",
        fix="Pass on both stop_reason and stop_sequence in message_delta.",
        upstreams=("anthropic",),
        body={"stop_sequences": ["END"]},
        fields={"stop_sequence": "END"},
    ),
    GatewayCase(
        "usage",
        _about(
            "The token counts are the upstream's.", "As contagens de tokens são as do upstream."
        ),
        "troubleshooting.md#usage",
        check="usage",
        fix="Hold message_delta until the upstream's counts have come, and put them in its usage.",
    ),
    GatewayCase(
        "buffering",
        _about(
            "Each piece of text arrives before the upstream sends the next.",
            "Cada pedaço de texto chega antes de o upstream enviar o próximo.",
        ),
        "guides/sse.md#buffering",
        check="buffering",
        fix="Send and flush each event as it comes. Turn off buffering and compression on the way.",
    ),
    GatewayCase(
        "pings",
        _about(
            "A `ping` gets through while the model is silent.",
            "Um `ping` passa enquanto o modelo está em silêncio.",
        ),
        "troubleshooting.md#stalls",
        check="pings",
        fix="Pass on each ping at once. Without them, a long pause looks like a dead stream.",
        upstreams=("anthropic",),
    ),
    GatewayCase(
        "client-leaves",
        _about(
            "When the client hangs up, the gateway closes its request to the upstream.",
            "Quando o cliente desconecta, o gateway fecha a requisição ao upstream.",
        ),
        "guides/cancel.md#cancel",
        check="client-leaves",
        fix="Close the upstream's response when the client leaves, or the model goes on writing.",
    ),
    GatewayCase(
        "beta-header",
        _about(
            "Each value of `anthropic-beta` reaches the upstream, even an unknown one.",
            "Cada valor de `anthropic-beta` chega ao upstream, mesmo um desconhecido.",
        ),
        "guides/gateway.md#forward",
        check="headers",
        fix="Forward anthropic-beta unchanged, with no list of allowed values.",
        upstreams=("anthropic",),
        headers={"anthropic-beta": "interleaved-thinking-2025-05-14,a-new-feature-2099-01-01"},
    ),
    GatewayCase(
        "unknown-fields",
        _about(
            "Unknown fields of the request reach the upstream, at the top and inside a tool.",
            "Campos desconhecidos da requisição chegam ao upstream, no topo e em uma ferramenta.",
        ),
        "guides/gateway.md#forward",
        check="body",
        fix="Change the fields that you must, and forward the rest of the body as it came.",
        upstreams=("anthropic",),
        body={"a_new_field": {"on": True}, "tools": [_tool("get_time") | {"a_new_field": True}]},
    ),
    GatewayCase(
        "cut",
        _about(
            "A cut in the text does not become a finished answer.",
            "Um corte no meio do texto não vira uma resposta pronta.",
        ),
        "troubleshooting.md#cut-stream",
        check="failure",
        fix=_NO_ENDING,
        fault=Fault("cut"),
    ),
    GatewayCase(
        "cut-in-call",
        _about(
            "A cut inside a tool call does not become a call to run.",
            "Um corte no meio de uma chamada de ferramenta não vira uma chamada a executar.",
        ),
        "guides/tool-calls.md#cut",
        check="failure",
        fix=_NO_ENDING,
        body=_TOOLS,
        content=(_TIDE_CALL,),
        fault=Fault("cut"),
    ),
    GatewayCase(
        "drop",
        _about(
            "A dropped connection does not become a finished answer.",
            "Uma conexão que cai não vira uma resposta pronta.",
        ),
        "troubleshooting.md#cut-stream",
        check="failure",
        fix=_NO_ENDING,
        fault=Fault("drop"),
    ),
    GatewayCase(
        "error-event",
        _about(
            "An error in the middle of the stream stays an error.",
            "Um erro no meio do stream continua sendo um erro.",
        ),
        "troubleshooting.md#error-event",
        check="failure",
        fix="Send an event named error, with the error's type and message, and nothing after it.",
        fault=Fault("error"),
    ),
    GatewayCase(
        "rate-limit",
        _about(
            "A 429 keeps its status, its error type and `retry-after`.",
            "Um 429 mantém o status, o tipo do erro e o `retry-after`.",
        ),
        "guides/gateway.md#forward",
        check="failure",
        fix=_KEEP_THE_ERROR,
        status=429,
    ),
    GatewayCase(
        "overloaded",
        _about(
            "A 529 keeps its status, its error type and `retry-after`.",
            "Um 529 mantém o status, o tipo do erro e o `retry-after`.",
        ),
        "guides/gateway.md#forward",
        check="failure",
        fix=_KEEP_THE_ERROR,
        upstreams=("anthropic",),
        status=529,
    ),
)
