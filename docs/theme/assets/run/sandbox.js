/**
 * Makes a worker that can reach nothing, since the code that it runs may come from a link.
 *
 * A worker made from a data: URL has an origin of its own, so it cannot read what the site
 * stores. It inherits the Content Security Policy of the document that made it. That document is
 * an empty frame, whose policy allows no request at all.
 */

import { element } from "../dom.js";

const POLICY = "default-src 'none'; script-src data: 'unsafe-eval'; worker-src data:";
const LOADER = "data:text/javascript,onmessage=({data})=>(0,eval)(data)";

/** @type {Promise<typeof Worker> | undefined} */
let confined;

/** @param {string} source */
export async function confinedWorker(source) {
  confined ??= new Promise((resolve) => {
    const srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
    const frame = element("iframe", { hidden: "", srcdoc });
    frame.onload = () => resolve(/** @type {any} */ (frame.contentWindow).Worker);
    document.body.append(frame);
  });
  const worker = new (await confined)(LOADER, { type: "module" });
  worker.postMessage(source);
  return worker;
}
