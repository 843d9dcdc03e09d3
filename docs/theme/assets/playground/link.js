/**
 * Links to the playground. Everything is after the #, which a browser sends to no server.
 *
 *   #run=NAME                                   a run from snippets/runs/
 *   #snippet=FILE&recording=NAME&fault=KIND     choices; also example, case, after, once,
 *                                               check, arguments, input and call
 *   ...&code=PACKED&text=PACKED                 edited code, and a stream: deflated, in base64url
 *   ...&mend=1                                  that stream is a paste, to be read without --wire
 *   #stream=inspector                           the stream that the inspector left in this browser
 */

import { bytesOf, textOf } from "./bytes.js";
import { areKnown, FIRST, isTyped, ofRun, ofSnippet, streamOf } from "./choices.js";
import { isSlot } from "./shelf.js";
import { withQuotesClosed } from "./shell.js";
import { MAX_BYTES } from "./store.js";

/** @typedef {{choices: import("./choices.js").Choices, code?: string, text?: string}} Linked */

/**
 * @param {Linked} linked
 * @returns {Promise<string>} what follows the #
 */
export async function writeLink({ choices, code, text }) {
  const [group, names] = streamOf(choices.stream);
  const fields = {
    snippet: code === undefined ? choices.snippet : "",
    ...(isTyped(group) ? { mend: choices.wire ? "" : "1" } : { [group]: names.join(" ") }),
    ...(choices.fault
      ? { fault: choices.fault, after: choices.after, once: choices.once ? "1" : "" }
      : {}),
    check: choices.check ? "1" : "",
    arguments: choices.arguments,
    input: choices.input,
    call: choices.call,
    code: code === undefined ? "" : await pack(code),
    text: text === undefined ? "" : await pack(text),
  };
  return String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
}

/**
 * Throws if the link is damaged.
 * @param {string} fragment
 * @returns {Promise<Linked>}
 */
export async function readLink(fragment) {
  const fields = Object.fromEntries(new URLSearchParams(fragment));
  const [code, text] = await Promise.all(
    [fields.code, fields.text].map((packed) => (packed === undefined ? packed : unpack(packed))),
  );
  const group = ["recording", "example", "case"].find((name) => fields[name]);
  const stream = text !== undefined ? "link" : group ? `${group}=${fields[group]}` : fields.stream;
  const snippet = code === undefined ? (fields.snippet ?? FIRST.snippet) : "link";
  const { fault = "", after = "", once, check, arguments: words = "", input = "" } = fields;
  const choices = stream
    ? {
        snippet,
        stream,
        wire: !fields.mend,
        fault,
        after,
        once: Boolean(once),
        check: Boolean(check),
        arguments: withQuotesClosed(words),
        input,
        call: fields.call ?? "",
      }
    : fields.run
      ? ofRun(fields.run)
      : (fields.snippet || code !== undefined) && ofSnippet(snippet);
  // A link must never open one of the reader's own programs in place of the one that was meant.
  if (!choices || !areKnown(choices) || isSlot(choices.snippet))
    throw new Error("The link names nothing that the site has");
  return { choices, code, text };
}

/** @param {string} text */
async function pack(text) {
  const stream = new Blob([bytesOf(text)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
    letter.charCodeAt(0),
  );
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      // A short link can unpack to gigabytes.
      if ((size += chunk.length) > MAX_BYTES) throw new Error("The link holds too much");
      controller.enqueue(chunk);
    },
  });
  return textOf(new Uint8Array(await new Response(stream.pipeThrough(limit)).arrayBuffer()));
}
