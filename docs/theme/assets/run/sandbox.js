/**
 * Makes workers that can reach nothing, since the code that they run may come from a link.
 *
 * A worker made from a data: URL has an origin of its own, so it cannot read what the site
 * stores. It inherits the Content Security Policy of the document that made it. That document is
 * an empty frame, whose policy allows no request at all.
 */

import { element } from "../dom.js";

const POLICY = "default-src 'none'; script-src data: 'unsafe-eval'; worker-src data:";
const LOADER = "data:text/javascript,onmessage=({data})=>(0,eval)(data)";

/**
 * Call this before Python is downloaded. On a busy machine, Chromium loses about one in a hundred
 * of the workers that are made just as their frame has loaded: they fail, or never run.
 * @returns {Promise<(source: string) => Worker>}
 */
export async function openSandbox() {
  const srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  const frame = document.body.appendChild(element("iframe", { hidden: "", srcdoc }));
  await new Promise((resolve) => (frame.onload = resolve));
  return (source) => {
    const worker = new /** @type {any} */ (frame.contentWindow).Worker(LOADER, { type: "module" });
    worker.postMessage(source);
    return worker;
  };
}
