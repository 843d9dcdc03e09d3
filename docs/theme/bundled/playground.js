/** The worker's part for the playground: runs the reader's code. */

import { Checkpoint } from "./checkpoint.js";
import { Outbox } from "./outbox.js";

const START = `
sys.path += ["/lib/sdk", "/lib/sdk/modules.zip", "/lib/project.zip"]
from streamref.browser.playground import transport
transport.install()  # Before anything imports httpx2.
from streamref.browser.playground.runner import Runner
Runner`;

const outbox = new Outbox((update) => postMessage(update));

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

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {Record<string, ArrayBuffer>} files
 */
export function serveRuns(pyodide, files) {
  pyodide.FS.writeFile("/lib/stdlib.zip", new Uint8Array(files.stdlib));
  pyodide.FS.writeFile("/lib/project.zip", new Uint8Array(files.project));
  pyodide.runPython(`sys.path.append("/lib/stdlib.zip")`);
  pyodide.unpackArchive(files.sdk, "zip", { extractDir: "/lib/sdk" });
  pyodide.setStdout({ write: (bytes) => outbox.write("stdout", bytes) });
  pyodide.setStderr({ write: (bytes) => outbox.write("stderr", bytes) });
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
}
