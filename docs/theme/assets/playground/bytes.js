/**
 * Holds any bytes in a string, so that a file which is not UTF-8 can be stored, shared and sent
 * exactly. Such a file's byte 0xE9 becomes U+DCE9, as with Python's `surrogateescape`.
 */

const ESCAPE = 0xdc00;
const ESCAPED_BYTE = /[\udc80-\udcff]/;
// A text that has one of these was typed or decoded. Its U+DCE9 would be half of an emoji.
const NO_BYTE = /[\u0080-\udc7f\udd00-\uffff]/;

/** @param {Uint8Array} bytes */
export function textOf(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const codes = Array.from(bytes, (byte) => (byte < 0x80 ? byte : ESCAPE + byte));
    return codes.map((code) => String.fromCharCode(code)).join("");
  }
}

/** @param {string} text from `textOf`, or typed */
export function bytesOf(text) {
  return isUtf8(text)
    ? new TextEncoder().encode(text)
    : Uint8Array.from(text, (letter) => letter.charCodeAt(0) % 0x100);
}

/** @param {string} text */
export function isUtf8(text) {
  return NO_BYTE.test(text) || !ESCAPED_BYTE.test(text);
}

/** @param {string} text */
export function readable(text) {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytesOf(text));
}
