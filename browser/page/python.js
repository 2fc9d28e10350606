// Python with the engine in it: for the worker, and for the build's rehearsal under Node.

/** A pack is a line of JSON that gives each file's size, and then the files.
 * @param {Blob} pack @returns {Promise<Unpacked>} */
export async function unpack(pack) {
  const stream = pack.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const sizes = Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))));
  const next = (/** @type {number} */ size) => {
    end += size;
    return bytes.subarray(end - size, end);
  };
  return new Map(sizes.map(([path, size]) => [path, next(size)]));
}

/**
 * @param {Record<"loadPyodide" | "createModule", (settings: object) => Promise<any>>} runtime
 * @param {Promise<Unpacked>} files
 * @param {Record<string, string[]>} later The files of each pack that may follow.
 * @param {Promise<ArrayBuffer>} [snapshot] An earlier start's memory, in place of Python's imports.
 */
export async function startPython({ loadPyodide, createModule }, files, later, snapshot) {
  /** @type {any} */
  let disk;
  const folders = new Set();

  /** @param {Unpacked} files */
  function write(files) {
    for (const [path, content] of files) {
      const folder = path.slice(0, path.lastIndexOf("/"));
      if (!folders.has(folder)) disk.mkdirTree(folder);
      folders.add(folder);
      disk.writeFile(path, content, { canOwn: true });
    }
  }

  /** @type {string[]} */
  let extensions = [];
  const pyodide = await loadPyodide({
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
    // A snapshot holds the addresses of extensions. Loaded before Python, they always get the same.
    createPyodideModule: (/** @type {{INITIAL_MEMORY?: number}} */ settings) =>
      createModule({
        ...settings,
        /** @this {any} */
        onRuntimeInitialized() {
          for (const path of extensions) this.loadDynamicLibrary(path, { nodelete: true }, {});
          // Pyodide asks for room for the snapshot, in a way that its module ignores.
          if (snapshot) this.growMemory(settings.INITIAL_MEMORY);
        },
      }),
    env: { PYTHONPATH: "/lib/python3.14", XDG_CACHE_HOME: "/cache" },
    async fsInit(/** @type {unknown} */ made) {
      disk = made;
      const empty = new Uint8Array();
      write(new Map(Object.values(later).flatMap((paths) => paths.map((path) => [path, empty]))));
      write(await files);
      extensions = [...(await files).keys()].filter((path) => path.endsWith(".so")).sort();
    },
  });
  pyodide.runPython("import gc; gc.disable(); import hosted; gc.freeze(); gc.enable()");
  // Pyodide would hold on to it.
  (await snapshot)?.transfer(0);
  const made = snapshot ? undefined : pyodide.makeMemorySnapshot();
  const hosted = pyodide.pyimport("hosted");
  hosted.expect(JSON.stringify(later));

  return {
    snapshot: made,
    /** @param {string} pack @param {Unpacked} files */
    add(pack, files) {
      write(files);
      delete later[pack];
      hosted.expect(JSON.stringify(later));
    },
    /** @param {Question} question @returns {Outcome} */
    answer({ route, request, key }) {
      const outcome = hosted.answer(route, request, key);
      const [kind, text] = outcome.toJs();
      outcome.destroy();
      return { kind, text, bytes: pyodide._module.HEAPU8.length };
    },
  };
}
