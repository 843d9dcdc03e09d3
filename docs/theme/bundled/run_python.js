/**
 * Runs a Python file in Pyodide, in a folder: node run_python.js FILE FOLDER.
 * Bytecode fits one version of Python only, so the page's own Python has to write it.
 */

import { readFileSync } from "node:fs";
import { argv } from "node:process";
import { loadPyodide } from "pyodide";

const [file, folder] = argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/folder", folder);
pyodide.FS.chdir("/folder");
pyodide.runPython(readFileSync(file, "utf-8"));
