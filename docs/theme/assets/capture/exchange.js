// One request with its response, in whichever way a HAR file or a cassette stores them.
//
// Requests hold keys, so nothing of them leaves this module but their method and their path.

import { asDict, typeOf } from "../stream/assemble.js";
import { has, head, isDict, trimEnd } from "../stream/builtins.js";
import { UnreadableError } from "../stream/jsontext.js";
import { errorMessage } from "../stream/naming.js";

/** @import { Json } from "../stream/builtins.js" */
/** @import { Capture, Head } from "./lines.js" */

export const MAX_MEGABYTES = 50;
export const MAX_BYTES = MAX_MEGABYTES * 1_000_000;

// The path alone: the user name, the password and the query of a URL may each hold a key.
const PATH = /^(?:[\w+.-]+:\/\/[^/?#]*)?([^?#]*)/;
// The Messages API's own path, Vertex AI's and Bedrock's.
const API_PATH = /\/v1\/messages\/?$|\/anthropic\/models\/|\/model\/.*anthropic.*\/invoke/;
const ASKS_FOR_STREAM = /["']stream["'] ?: ?[Tt]rue/;
// Vertex AI and Bedrock have a path of their own for a stream.
const STREAM_PATH = /:streamRawPredict$|\/invoke-with-response-stream$/;
const MAX_PATH = 300;

export class Exchange {
  /**
   * @param {number} number Its place among the file's entries, from 1.
   * @param {Json} entry
   * @param {number} line Where the response starts.
   * @param {number} bodyLine
   */
  constructor(number, entry, line, bodyLine) {
    this.number = number;
    this.request = asDict(entry.request);
    this.response = asDict(entry.response);
    this.line = line;
    this.bodyLine = bodyLine;
    /** What `streamref watch` saved of the response's times. */
    this.times = has(entry, "_streamref") ? asDict(entry._streamref) : null;
    const { method } = this.request;
    const url = this.request.url || this.request.uri;
    this.method = typeof method === "string" ? head(method.toUpperCase(), 20) : "";
    /** Empty where the URL was not saved. */
    this.path = typeof url === "string" ? head(PATH.exec(url)?.[1] || "/", MAX_PATH) : "";
    /** Such as `#3 POST /v1/messages`. */
    this.label = [`#${number}`, this.method, this.path].filter(Boolean).join(" ");
  }

  /** Many other services have a path that ends in /messages, so that alone proves nothing. */
  callsTheApi() {
    if (!["POST", ""].includes(this.method)) return false;
    if (!this.path || API_PATH.test(this.path)) return true;
    const hasVersion = headersOf(this.request).has("anthropic-version");
    const isNear = hasVersion || trimEnd(this.path, "/").endsWith("/messages");
    return isNear && this.asksForStream() === true;
  }

  /** Null where the request's body was not saved. */
  asksForStream() {
    const { request } = this;
    if (STREAM_PATH.test(this.path)) return true;
    if (isDict(request.parsed_body)) return request.parsed_body.stream === true;
    const body = request.postData || request.body;
    const text = asDict(body).text || asDict(body).string || body;
    return text && typeof text === "string" ? ASKS_FOR_STREAM.test(text) : null;
  }

  /** @returns {Head} */
  head() {
    const { status: given, status_code, code, content } = this.response;
    const codes = [asDict(given).code, given, status_code, code];
    // A browser writes the status 0 for a response that it did not finish.
    const status = codes.find((one) => Number.isInteger(one) && one >= 100 && one < 1000) ?? 200;
    const { mimeType } = asDict(content);
    /** @type {[string, string][]} */
    const implied =
      typeof mimeType === "string" && mimeType.includes("/") ? [["content-type", mimeType]] : [];
    const headers = new Map([...implied, ...headersOf(this.response)]);
    return { line: this.line, status, headers, isWhole: false };
  }

  /**
   * Null where it was not saved.
   * @param {number} room A packed body may unpack to this many bytes.
   * @returns {Promise<Capture | null>}
   */
  async body(room) {
    const { parsed_body: parsed } = this.response;
    if (isDict(parsed)) {
      // Some projects store a JSON body as data. Only its kind and its error matter here.
      const error = { type: typeOf(parsed.error), message: errorMessage(parsed) };
      return JSON.stringify({ type: typeOf(parsed), error });
    }
    const held = this.response.body ?? this.response.content;
    const holder = asDict(held);
    const body = holder.base64_string || (holder.string ?? holder.text ?? held);
    if (typeof body !== "string") return null;
    if (!(holder.base64_string || holder.encoding === "base64")) return body;
    const decoded = orDamaged(() => atob(body));
    const bytes = new Uint8Array(decoded.length).map((_, at) => decoded.charCodeAt(at));
    return bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzip(bytes, room) : bytes;
  }
}

/**
 * @param {string} text
 * @returns {Json[]}
 */
export function entriesOf(text) {
  const top = asDict(orDamaged(() => JSON.parse(text)));
  const listed = asDict(top.log).entries ?? top.interactions ?? top.http_interactions;
  return Array.isArray(listed) ? listed.map(asDict) : [];
}

/**
 * @template T
 * @param {() => T} parse
 */
function orDamaged(parse) {
  try {
    return parse();
  } catch {
    throw new UnreadableError("archive-damaged");
  }
}

/**
 * A HAR file lists names and values. A cassette maps each name to one value or to several.
 * @param {Json} message
 */
function headersOf({ headers: given }) {
  const pairs = Array.isArray(given)
    ? given.map(asDict).map(({ name, value }) => [name, value])
    : Object.entries(asDict(given));
  /** @type {Map<string, string>} */
  const headers = new Map();
  for (const [name, value] of pairs) {
    const first = Array.isArray(value) ? value[0] : value;
    if (typeof name === "string" && (typeof first === "string" || Number.isInteger(first))) {
      headers.set(name.toLowerCase(), String(first));
    }
  }
  return headers;
}

/**
 * A body that was cut gives what came of it, as it would to a client.
 * @param {Uint8Array<ArrayBuffer>} packed
 * @param {number} room
 */
async function gunzip(packed, room) {
  const reader = new Blob([packed])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  const parts = [];
  for (let size = 0, part; (part = (await reader.read().catch(() => null))?.value);) {
    size += part.length;
    if (size > room) throw new UnreadableError("too-large", 1, { limit: MAX_MEGABYTES });
    parts.push(part);
  }
  return parts.length ? new Uint8Array(await new Blob(parts).arrayBuffer()) : packed;
}
