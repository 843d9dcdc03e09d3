/** Fetches the runtime's files from the site, and keeps them for every page of both languages. */

/** @typedef {Record<string, {file: string, bytes: number}>} Files */

export const FOLDER = new URL("../../../runtime/", import.meta.url);
/** Addresses that gave something else, such as a hotel's page, which the browser may have kept. */
const spoilt = new Set();

/**
 * @param {Files} files all that the site has. The browser forgets any other.
 * @param {string[]} names of those to get
 * @param {(bytes: number, total: number) => void} onProgress called only if the network is used
 * @returns {Promise<Record<string, ArrayBuffer>>} each file, unpacked
 */
export async function download(files, names, onProgress) {
  // A page on plain HTTP has no such cache, and a private window may refuse it.
  const cache = await globalThis.caches
    ?.open(`streamref ${FOLDER.pathname}`)
    .catch(() => undefined);
  const wanted = await Promise.all(
    names.map(async (name) => {
      const { file, bytes } = files[name];
      const url = new URL(file, FOLDER).href;
      return { name, url, bytes, kept: await cache?.match(url) };
    }),
  );
  const total = wanted.reduce((sum, { bytes, kept }) => sum + (kept ? 0 : bytes), 0);
  let received = 0;
  if (total) onProgress(0, total);

  const unpacked = wanted.map(async ({ name, url, kept }) => {
    const packed = await (kept?.blob() ??
      fetched(url, (bytes) => onProgress((received += bytes), total)));
    try {
      // gzip ends in a checksum, so this also fails on a file that is cut or is something else.
      const content = await new Response(
        packed.stream().pipeThrough(new DecompressionStream("gzip")),
      ).arrayBuffer();
      if (!kept) await cache?.put(url, new Response(packed)).catch(() => {});
      return [name, content];
    } catch (error) {
      spoilt.add(url);
      await cache?.delete(url);
      throw error;
    }
  });
  // Waiting for all means that no progress is reported after a failure, and a retry fetches less.
  await Promise.allSettled(unpacked);
  const contents = Object.fromEntries(await Promise.all(unpacked));
  for (const old of (await cache?.keys()) ?? []) {
    if (!Object.values(files).some(({ file }) => old.url.endsWith(file))) await cache?.delete(old);
  }
  return contents;
}

/**
 * @param {string} url
 * @param {(bytes: number) => void} onChunk
 */
async function fetched(url, onChunk) {
  const response = await fetch(url, { cache: spoilt.has(url) ? "reload" : "default" });
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, controller) {
      onChunk(chunk.length);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob();
}
