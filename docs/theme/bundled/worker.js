/**
 * The worker that runs the reader's code. It has no network, so the page hands it every file.
 * It is bundled with Pyodide. docs/theme/assets/run/runtime.js is the other end.
 */

import { loadPyodide } from "pyodide";
// @ts-expect-error Pyodide has no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json" with { type: "json" };
import { Checkpoint } from "./checkpoint.js";
import { Outbox } from "./outbox.js";

/** @typedef {Record<"python" | "stdlib" | "sdk" | "project", ArrayBuffer>} Files */

// Pyodide wants an address for its files. Nothing is ever asked of it: see `boot`.
const NOWHERE = "https://files.invalid/";
const START = `
import functools, sys, zipimport
# Python compiles a module from a zip twice: once to name its file, and once to run it.
zipimport._compile_source = functools.lru_cache(64)(zipimport._compile_source)
sys.path += ["/lib/sdk", "/lib/sdk/modules.zip", "/lib/project.zip"]
from streamref.browser.playground import transport
transport.install()  # Before anything imports httpx2.
from streamref.browser.playground.runner import Runner
Runner`;

const outbox = new Outbox((update) => postMessage(update));

/** @param {unknown} error */
function giveUp(error) {
  postMessage({ type: "unsupported", text: String(error) });
}

/** @param {Files} files */
async function boot(files) {
  globalThis.fetch = async (url) => {
    const isPython = String(url).endsWith(".wasm");
    return new Response(isPython ? files.python : files.stdlib, {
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
  pyodide.unpackArchive(files.sdk, "zip", { extractDir: "/lib/sdk" });
  pyodide.FS.writeFile("/lib/project.zip", new Uint8Array(files.project));
  pyodide.setStdout({ write: (bytes) => outbox.write("stdout", bytes) });
  pyodide.setStderr({ write: (bytes) => outbox.write("stderr", bytes) });
  return pyodide;
}

/** Sleeps without spinning where the browser lets a worker do so. Returns whether it did. */
const sleep = (() => {
  try {
    const cell = new Int32Array(
      new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer,
    );
    Atomics.wait(cell, 0, 0, 0);
    return (/** @type {number} */ seconds) => Boolean(Atomics.wait(cell, 0, 0, seconds * 1000));
  } catch {
    return () => false;
  }
})();

/** @param {Files} files */
async function serve(files) {
  const pyodide = await boot(files);
  const tell = (/** @type {string} */ json) => outbox.add(json);
  /** Resumes the run that waits for a line. @type {(line: string) => void} */
  let giveLine = () => {};
  // A pause leaves JavaScript with handles on the run's objects, so this Python cannot go back.
  let hasPaused = false;
  const askForLine = () => {
    hasPaused = true;
    postMessage({ type: "prompt" });
    return new Promise((resolve) => (giveLine = resolve));
  };
  // Taken once: a handle on an object that a run made would dangle after the checkpoint's return.
  const { prepare, run } = pyodide.runPython(START)(tell, sleep, askForLine);
  /** @type {Checkpoint} */
  let checkpoint;
  onmessage = async ({ data }) => {
    if ("line" in data) return giveLine(data.line);
    const job = JSON.stringify(data.job);
    try {
      if (prepare(job)) checkpoint = new Checkpoint(pyodide);
      if (data.zones) pyodide.FS.writeFile("/lib/zones.zip", new Uint8Array(data.zones));
      outbox.begin();
      postMessage({ type: "running" });
      // Only a call that returns a promise can be paused while the reader types.
      const status = data.job.prompts ? await run.callPromising(job) : run(job);
      postMessage({ type: "exit", status });
    } catch (error) {
      // Python itself has ended: by os._exit, or because it ran out of memory or stack.
      const { status } = /** @type {{status?: number}} */ (error);
      postMessage(
        status === undefined ? { type: "crash", text: String(error) } : { type: "exit", status },
      );
      return postMessage({ type: "spent" });
    }
    postMessage({ type: !hasPaused && checkpoint.restore() ? "ready" : "spent" });
  };
  postMessage({ type: "ready" });
}

onmessage = ({ data: files }) => serve(files).catch(giveUp);
