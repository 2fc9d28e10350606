// Bundles the notebook widget's JavaScript and CSS, with all that they import, by esbuild.
//
// `npm run bundle` writes src/unriddle/notebook/generated/, which is committed so that installing
// Unriddle needs no Node. With --check, as `npm run check` runs it, this writes nothing and fails
// if those files are out of date.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const BANNER = "/* Generated from ../frontend by `npm run bundle`. Do not edit. */";
const onlyCheck = process.argv.includes("--check");

const { outputFiles } = buildSync({
  absWorkingDir: fileURLToPath(new URL("../src/unriddle/notebook", import.meta.url)),
  entryPoints: ["frontend/widget.js", "frontend/widget.css"],
  outdir: "generated",
  bundle: true,
  format: "esm",
  // Every cell that draws a result carries a copy of the CSS.
  minify: true,
  banner: { js: BANNER, css: BANNER },
  write: !onlyCheck,
});

if (onlyCheck) {
  for (const { path, text } of outputFiles) {
    // Git may check the files out with Windows line endings.
    if (readFileSync(path, "utf8").replaceAll("\r\n", "\n") !== text) {
      console.error(`${path} is out of date. Run: npm run bundle`);
      process.exitCode = 1;
    }
  }
}
