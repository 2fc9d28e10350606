// Starts Pyodide, which is Python compiled to WebAssembly, with Unriddle's files in it.
//
// worker.js uses this in the browser, and builder/rehearsal.js under Node. The files come in packs,
// which are archives that builder/packs.py makes. A file whose pack has not been fetched stands in
// as an empty one, and python/hosted.py, the module that answers requests, reports which pack is
// needed if a request opens it.
//
// A snapshot is a copy of Python's memory just after the imports. Starting from one skips them.

const NEWLINE = 10;
/**
 * The Python that imports `hosted`, and with it the engine: the Unriddle package. Collecting
 * garbage would only slow the imports, whose objects all live for ever.
 */
const IMPORT_ENGINE = "import gc; gc.disable(); import hosted; gc.freeze(); gc.enable()";

/**
 * Return the files in a pack. Within its gzip, a pack has one line of JSON that maps each path to
 * its size, and then the files' bytes in that order.
 * @param {Blob} pack
 * @returns {Promise<Files>}
 */
export async function unpack(pack) {
  const stream = pack.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let offset = bytes.indexOf(NEWLINE) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  const files = new Map();
  for (const [path, size] of Object.entries(sizes)) {
    files.set(path, bytes.subarray(offset, offset + size));
    offset += size;
  }
  return files;
}

/**
 * Start Python, import the engine, and return an object through which to use it.
 * @param {Record<"loadPyodide" | "createModule", (settings: object) => Promise<any>>} runtime
 *   Pyodide's loader, and the function that makes its Emscripten module.
 * @param {Promise<Files>} startupFiles These are awaited only once the WebAssembly is compiled.
 * @param {Record<string, string[]>} laterPacks The paths of the files in each pack that may follow.
 *   `addPack` deletes a pack's entry from this object.
 * @param {Promise<ArrayBuffer>} [snapshot] An earlier start's memory, in place of Python's imports.
 *   The buffer is emptied once it has been used.
 */
export async function startPython(runtime, startupFiles, laterPacks, snapshot) {
  /** Emscripten's file system, which is held in memory. @type {any} */
  let fileSystem;
  const foldersMade = new Set();
  /** The compiled extension modules among the files. @type {string[]} */
  let extensionPaths = [];

  /** @param {Files} files */
  function writeFiles(files) {
    for (const [path, content] of files) {
      const folder = path.slice(0, path.lastIndexOf("/"));
      if (!foldersMade.has(folder)) fileSystem.mkdirTree(folder);
      foldersMade.add(folder);
      // `canOwn` saves a copy.
      fileSystem.writeFile(path, content, { canOwn: true });
    }
  }

  /**
   * Write the stand-ins and the real files. Pyodide calls this before Python starts.
   * @param {unknown} newFileSystem
   */
  async function fsInit(newFileSystem) {
    fileSystem = newFileSystem;
    const empty = new Uint8Array();
    const laterPaths = Object.values(laterPacks).flat();
    writeFiles(new Map(laterPaths.map((path) => [path, empty])));
    const files = await startupFiles;
    writeFiles(files);
    extensionPaths = [...files.keys()].filter((path) => path.endsWith(".so")).sort();
  }

  /**
   * Make Pyodide's module, and load the extensions before Python starts. A snapshot holds their
   * addresses in memory, and this way they always get the same ones.
   * @param {{INITIAL_MEMORY?: number}} settings
   */
  function createPyodideModule(settings) {
    return runtime.createModule({
      ...settings,
      /** @this {any} */
      onRuntimeInitialized() {
        for (const path of extensionPaths) this.loadDynamicLibrary(path, { nodelete: true }, {});
        // Pyodide asks for room for the snapshot, in a way that its module ignores.
        if (snapshot) this.growMemory(settings.INITIAL_MEMORY);
      },
    });
  }

  const pyodide = await runtime.loadPyodide({
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
    env: { PYTHONPATH: "/lib/python3.14", XDG_CACHE_HOME: "/cache" },
    createPyodideModule,
    fsInit,
  });
  pyodide.runPython(IMPORT_ENGINE);
  // Pyodide would hold on to the snapshot's buffer, so it is emptied to free its memory.
  if (snapshot) (await snapshot).transfer(0);
  const newSnapshot = snapshot ? undefined : pyodide.makeMemorySnapshot();
  const hosted = pyodide.pyimport("hosted");
  hosted.set_missing_packs(JSON.stringify(laterPacks));

  return {
    /** The memory just after the imports, unless this start was itself from a snapshot. */
    snapshot: newSnapshot,
    /**
     * Replace the stand-ins of one pack with its files.
     * @param {string} name
     * @param {Files} files
     */
    addPack(name, files) {
      writeFiles(files);
      delete laterPacks[name];
      hosted.set_missing_packs(JSON.stringify(laterPacks));
    },
    /**
     * Run one request. The outcome's `kind` is "reply", "refusal" (bad input), "needs" (a pack) or
     * "memory" (it ran out), and `bytes` is the size of WebAssembly's memory. `request` is the body
     * as JSON, and `key` is what the secrets of random games are derived from.
     * @param {EngineRequest} request
     * @returns {Outcome}
     */
    answer({ route, request, key }) {
      const tuple = hosted.answer(route, request, key);
      const [kind, text] = tuple.toJs();
      tuple.destroy();
      return { kind, text, bytes: pyodide._module.HEAPU8.length };
    },
  };
}
