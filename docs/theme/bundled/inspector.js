/** The worker's part for the inspector: hands each capture to the checker. */

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {Record<string, ArrayBuffer>} files
 */
export function serveChecks(pyodide, { checker }) {
  /** @param {Record<string, ArrayBuffer>} archives */
  function makeImportable(archives) {
    for (const [name, archive] of Object.entries(archives)) {
      pyodide.FS.writeFile(`/lib/${name}.zip`, new Uint8Array(archive));
      pyodide.runPython(`sys.path.append("/lib/${name}.zip")`);
    }
  }

  makeImportable({ checker });
  onmessage = ({ data: { job, ...extras } }) => {
    try {
      makeImportable(extras);
      const { answer } = pyodide.pyimport("streamref.browser.inspector.answer");
      postMessage({ type: "exit", answer: JSON.parse(answer(job.capture, job.spec, job.wire)) });
    } catch (error) {
      const missing = /ModuleNotFoundError: No module named '(\w+)/.exec(String(error))?.[1];
      if (!missing) {
        postMessage({ type: "crash", text: String(error) });
        return postMessage({ type: "spent" });
      }
      // The page then sends the job again, with that download.
      postMessage({ type: "exit", lacks: missing === "yaml" ? "yaml" : "stdlib" });
    }
    postMessage({ type: "ready" });
  };
}
