/**
 * Puts Python back as it was before a run, which is far quicker than importing the SDK again.
 * All of Python's objects are in WebAssembly's memory, so a copy of that memory holds every
 * module, patch and environment variable. Only the files are kept elsewhere, by Emscripten.
 */

// WebAssembly's memory never shrinks. Past this, a new worker is the way to give it back.
const MAX_BYTES = 500_000_000;

export class Checkpoint {
  /** @param {any} pyodide the parts of it that are used here have no published types */
  constructor(pyodide) {
    this.module = pyodide._module;
    this.fs = pyodide.FS;
    /** @type {Uint8Array} */
    this.memory = this.module.HEAPU8.slice();
    this.folder = this.fs.cwd();
    this.streams = [...this.fs.streams];
    this.files = new Map(this.#walk("/"));
  }

  /** Returns false if the run did something that cannot be undone. */
  restore() {
    const heap = this.module.HEAPU8;
    if (heap.length > MAX_BYTES) return false;
    try {
      if (!this.#restoreFiles()) return false;
    } catch {
      // The run took away a permission that the clean-up needs.
      return false;
    }
    heap.set(this.memory);
    heap.fill(0, this.memory.length);
    return true;
  }

  #restoreFiles() {
    if (this.streams.some((stream, number) => stream && this.fs.streams[number] !== stream))
      return false;
    for (const stream of this.fs.streams)
      if (stream && !this.streams.includes(stream)) this.fs.close(stream);
    this.fs.chdir(this.folder);
    const found = new Map(this.#walk("/"));
    for (const [path, state] of found) {
      if (!this.files.has(path)) this.fs[state.startsWith("folder") ? "rmdir" : "unlink"](path);
    }
    return [...this.files].every(([path, state]) => found.get(path) === state);
  }

  /**
   * Each path with a text that changes when the file does. A folder comes after what it holds.
   * @param {string} folder
   * @returns {Generator<[string, string]>}
   */
  *#walk(folder) {
    for (const name of this.fs.readdir(folder)) {
      const path = folder + name;
      if (name === "." || name === ".." || path === "/proc") continue;
      const { ino, mode, size, mtime } = this.fs.lstat(path);
      const isFolder = this.fs.isDir(mode);
      if (isFolder) yield* this.#walk(`${path}/`);
      const content = this.fs.isFile(mode) ? `${size} ${Number(mtime)}` : "";
      yield [path, `${isFolder ? "folder" : "file"} ${ino} ${mode} ${content}`];
    }
  }
}
