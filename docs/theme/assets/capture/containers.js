// Reads a file that holds whole responses. A HAR file or a cassette in JSON is read here. A
// cassette in YAML and Bedrock's frames are recognised, and left to the command.

import { removePrefix } from "../stream/builtins.js";
import { UnreadableError } from "../stream/jsontext.js";
import { isFramed, readArchive } from "./archive.js";
import { splitLines } from "./lines.js";

/** @import { Capture } from "./lines.js" */

// Each form shows itself within this many bytes.
const OPENING = 100_000;
const JSON_ARCHIVE =
  /^\s*\{\s*(?:"log"\s*:\s*\{|(?:"\w+"\s*:[^{[,]*,\s*)*"(?:http_)?interactions"\s*:\s*\[)/;
const YAML_ARCHIVE = /(?:^|\n)(?:http_)?interactions:[ \t]*(?:\[\])?(?:\n|$)/;
// What `curl -i` writes before a body: one or more blocks of headers.
const HTTP_HEADERS = /^(?:HTTP\/(?:[^\r\n]+\r\n)+\r\n)*/;

/** @param {Capture} capture */
export function containerForm(capture) {
  const opening = capture.slice(0, OPENING);
  if (typeof opening !== "string" && isFramed(withoutHeaders(opening))) return "bedrock";
  const text = removePrefix(splitLines(opening).texts.join("\n"), "\ufeff");
  if (JSON_ARCHIVE.test(text)) return /"entries"|interactions"/.test(text) ? "json" : null;
  return YAML_ARCHIVE.test(text) ? "yaml" : null;
}

/**
 * Null if the capture is no container. Throws UnreadableError if it holds no stream.
 * @param {Capture} capture
 * @param {import("../stream/schema.js").Spec} spec
 */
export async function readContainer(capture, spec) {
  const form = containerForm(capture);
  if (form === "yaml") throw new UnreadableError("cassette-needs-command");
  if (form === "bedrock") throw new UnreadableError("bedrock-binary");
  return form && readArchive(splitLines(capture), spec);
}

/** @param {Uint8Array} bytes */
function withoutHeaders(bytes) {
  // This encoding has one character for each byte.
  const headers = HTTP_HEADERS.exec(new TextDecoder("latin1").decode(bytes));
  return bytes.subarray(headers?.[0].length);
}
