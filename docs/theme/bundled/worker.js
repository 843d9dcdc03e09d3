/**
 * The worker that runs Python. It has no network, so the page hands it every file.
 * It is bundled with Pyodide, once for the inspector and the playground, so that a browser
 * downloads it once. assets/run/runtime.js is the other end.
 */

import { loadPyodide } from "pyodide";
// @ts-expect-error Pyodide has no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json" with { type: "json" };
import { serveChecks } from "./inspector.js";
import { serveRuns } from "./playground.js";

// Pyodide wants an address for its files. Nothing is ever asked of it: see `start`.
const NOWHERE = "https://files.invalid/";
const START = `
import functools, sys, zipimport
# Python compiles a module from a zip twice: once to name its file, and once to run it.
zipimport._compile_source = functools.lru_cache(64)(zipimport._compile_source)`;

/** @param {unknown} error */
function giveUp(error) {
  postMessage({ type: "unsupported", text: String(error) });
}

/** @param {Record<string, ArrayBuffer>} files */
async function start(files) {
  globalThis.fetch = async (url) => {
    const isPython = String(url).endsWith(".wasm");
    return new Response(isPython ? files.python : files.core, {
      headers: { "content-type": "application/wasm" },
    });
  };
  // Pyodide only logs a failure to compile, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) => {
    const instance = instantiate(source, imports);
    instance.catch(giveUp);
    return instance;
  };
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: NOWHERE,
    lockFileContents: JSON.stringify({ info: lock.info, packages: {} }),
    packageBaseUrl: NOWHERE,
    env: { PYTHONUNBUFFERED: "1", PYTHONDONTWRITEBYTECODE: "1" },
    jsglobals: {},
    stdin: () => null,
  });
  pyodide.runPython(START);
  (files.checker ? serveChecks : serveRuns)(pyodide, files);
  postMessage({ type: "ready" });
}

onmessage = ({ data: files }) => start(files).catch(giveUp);
