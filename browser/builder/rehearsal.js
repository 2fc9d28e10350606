// Starts the engine under Node, and asks what a newcomer would. Prints the replies that draw empty
// boards, and the files that were opened. Takes the folders of Pyodide and of the packs.

import { openAsBlob } from "node:fs";
import { startPython, unpack } from "../page/python.js";

const [folder, packs] = process.argv.slice(2);
const { loadPyodide } = await import(`${folder}/pyodide.mjs`);
const { default: createModule } = await import(`${folder}/pyodide.asm.mjs`);
const opened = new Set();

function watched({ fsInit, ...settings }) {
  return loadPyodide({
    ...settings,
    stdLibURL: `${packs}/empty.zip`,
    async fsInit(disk) {
      await fsInit(disk);
      const { open } = disk;
      disk.open = (path, ...more) => {
        opened.add(path);
        return open(path, ...more);
      };
    },
  });
}

const read = async (name) => unpack(await openAsBlob(`${packs}/${name}`));
const python = await startPython({ loadPyodide: watched, createModule }, read("engine"), {});
python.add("es", await read("es"));
const boards = [];

function ask(route, body = {}) {
  const request = JSON.stringify(body);
  const { kind, text } = python.answer({ route, request, key: "00" });
  if (kind !== "reply") throw new Error(`${route} of ${request} gave ${kind}: ${text}`);
  return JSON.parse(text);
}

function foresee(route, body = {}) {
  const reply = ask(route, body);
  // A ticket is random, and two builds of one source should be equal.
  boards.push([route, body, reply.host ? { ...reply, host: body.host } : reply]);
  return reply;
}

const { games, puzzles } = foresee("games");
for (const { name } of games) {
  const setup = { game: name, options: {}, lists: {} };
  const begun = { setup, host: "random", guesses: [], gave_up: false };
  foresee("setup", { setup });
  for (const host of ["random", "daily-2000-01-01"]) foresee("play", { ...begun, host });
  const guesses = [ask("play/hint", { ...begun, step: 2 }).guess];
  const { rows } = ask("play", { ...begun, host: "seed-1", guesses }).view;
  ask("solve", { setup, moves: rows.map(({ guess, clue }) => ({ guess, clue })) });
}
ask("setup", { setup: { game: "wordle", options: { language: "es" } } });
for (const [puzzle] of puzzles) {
  foresee("alphametic/layout", { puzzle, base: 10, max_digit: null, lone_zero: false });
}
console.log(JSON.stringify({ boards, opened: [...opened] }));
