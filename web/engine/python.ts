/** Pyodide and nbcore's session, inside the worker. Every file comes from the page. */
import { loadPyodide, type PyodideAPI } from "pyodide";
import type { PyBuffer, PyProxy } from "pyodide/ffi";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { gunzip } from "./gunzip";
import type { Reply, Wheel } from "./protocol";

export class Python {
  private constructor(
    private readonly pyodide: PyodideAPI,
    private readonly session: PyProxy,
  ) {}

  static async boot(wasm: Blob, stdlib: Blob, nbcore: Wheel): Promise<Python> {
    const pyodide = await load(wasm, stdlib);
    // What starting up makes stays for good, so the garbage collector need not look at it, now or later.
    const gc = pyodide.pyimport("gc");
    gc.disable();
    await install(pyodide, nbcore);
    const session = pyodide.pyimport("nbcore.session").Session();
    gc.freeze();
    gc.enable();
    return new Python(pyodide, session);
  }

  install(wheel: Wheel): Promise<void> {
    return install(this.pyodide, wheel);
  }

  async put(file: string, content: Blob): Promise<void> {
    // A buffer's `to_bytes` copies it into Python's memory just once.
    const bytes = this.pyodide.pyimport("operator").methodcaller("to_bytes")(await content.arrayBuffer());
    this.session.put_file(file, bytes);
    bytes.destroy();
  }

  drop(file: string): void {
    this.session.drop_file(file);
  }

  start(id: number, request: string): void {
    this.session.start(id, request);
  }

  cancel(id: number): void {
    this.session.cancel(id);
  }

  step(id: number): Reply {
    const reply: string | PyBuffer = this.session.step(id);
    if (typeof reply === "string") return JSON.parse(reply);
    const result = reply.toJs();
    reply.destroy();
    return { result };
  }
}

/** Pyodide's loader takes only addresses, and hangs if its WebAssembly is refused, so two stand-ins serve it. */
async function load(wasm: Blob, stdlib: Blob): Promise<PyodideAPI> {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async (url) =>
        String(url).endsWith(".wasm")
          ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
          : gunzip(new Response(stdlib));
      WebAssembly.instantiateStreaming = (source, imports) => {
        const instance = instantiateStreaming(source, imports);
        instance.catch(reject);
        return instance;
      };
      const lockFileContents = JSON.stringify({ info, packages: {} });
      const nowhere = "page:/";
      loadPyodide({ createPyodideModule, lockFileContents, indexURL: nowhere, packageBaseUrl: nowhere }).then(
        resolve,
        reject,
      );
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

async function install(pyodide: PyodideAPI, { name, content, pycache }: Wheel): Promise<void> {
  const path = `/tmp/${name}`;
  const sitePackages = pyodide.pyimport("site").getsitepackages()[0];
  pyodide.unpackArchive(await gunzip(new Response(pycache)).arrayBuffer(), "zip", { extractDir: sitePackages });
  pyodide.FS.writeFile(path, new Uint8Array(await content.arrayBuffer()));
  // With its dependencies, micropip would look for them on the internet.
  await pyodide.pyimport("micropip").install.callKwargs(`emfs:${path}`, { deps: false });
  pyodide.FS.unlink(path);
}
