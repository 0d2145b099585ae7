// Usage: node run.mjs STDLIB SOURCES OUT OPTIMIZE
// Bytecode is only good for the Python that made it, so compile.py runs in the very Pyodide that the site ships.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const [stdLibURL, sources, out, optimize] = process.argv.slice(2);
// A fixed seed makes the bytes repeatable. Tracebacks do without column numbers, which take much room.
const pyodide = await loadPyodide({ stdLibURL, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("sources.zip", readFileSync(sources));
pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
pyodide.globals.get("compile_archive")(Number(optimize));
for (const name of ["bytecode.zip", "imports.json"]) writeFileSync(join(out, name), pyodide.FS.readFile(name));
