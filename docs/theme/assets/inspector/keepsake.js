/**
 * Packs a capture so that the tab's storage can hold it while the reader is on another page.
 *
 * That storage takes about 5 MB of text. Events repeat themselves, so even a very large stream
 * fits once it is compressed. A HAR file loses its requests first, since they hold keys.
 */

import { exchangesOf } from "../capture/archive.js";
import { containerForm } from "../capture/containers.js";
import { splitLines } from "../capture/lines.js";

/** @import { Capture, CapturedResponse } from "../capture/lines.js" */

const MAX_PACKED = 3_000_000;
// The only headers that a report reads. Others, such as `set-cookie`, may be secret.
const KEPT_HEADERS = ["content-type", "retry-after"];

/**
 * Null if the capture cannot be kept.
 * @param {Capture} capture
 * @param {CapturedResponse[]} responses Those that were judged in it.
 * @returns {Promise<string | null>}
 */
export async function pack(capture, responses) {
  const form = containerForm(capture);
  if (form && !responses.length) return null;
  const kept = form ? withoutRequests(capture, responses) : capture;
  const packed = await through(kept, new CompressionStream("gzip"));
  if (packed.length > MAX_PACKED) return null;
  return btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} packed */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return through(bytes, new DecompressionStream("gzip"));
}

/**
 * @param {Capture} capture
 * @param {CompressionStream | DecompressionStream} filter
 */
async function through(capture, filter) {
  const filtered = new Blob([capture]).stream().pipeThrough(filter);
  return new Uint8Array(await new Response(filtered).arrayBuffer());
}

/**
 * A HAR file that gives the same report. Each entry keeps its number, and each response and body
 * its line, but only the judged responses are in it.
 * @param {Capture} archive
 * @param {CapturedResponse[]} responses
 */
function withoutRequests(archive, responses) {
  const judged = new Set(responses.map(({ request }) => request));
  let [text, number, line] = ['{"log":{"entries":[', 0, 1];
  for (const exchange of exchangesOf(splitLines(archive))) {
    if (!judged.has(exchange.label)) continue;
    const { request, response } = essentialsOf(exchange);
    text += `${number ? "," : ""}${"{},".repeat(exchange.number - number - 1)}`;
    text += `{"request":${JSON.stringify(request)},${"\n".repeat(exchange.line - line)}`;
    text += `"response":${"\n".repeat(exchange.bodyLine - exchange.line)}`;
    text += JSON.stringify(response);
    text += exchange.times ? `,"_streamref":${JSON.stringify(exchange.times)}}` : "}";
    [number, line] = [exchange.number, exchange.bodyLine];
  }
  return `${text}]}}`;
}

/** @param {import("../capture/exchange.js").Exchange} exchange */
function essentialsOf(exchange) {
  const { status, headers } = exchange.head();
  const { content, body, parsed_body } = exchange.response;
  const stream = exchange.asksForStream();
  return {
    request: {
      method: exchange.method,
      url: exchange.path || undefined,
      headers: exchange.callsTheApi() ? { "anthropic-version": "" } : {},
      parsed_body: stream === null ? undefined : { stream },
    },
    response: {
      status,
      headers: Object.fromEntries(KEPT_HEADERS.map((name) => [name, headers.get(name)])),
      ...{ content, body, parsed_body },
    },
  };
}
