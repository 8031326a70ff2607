// Build the bundle that ships with the integration, or with --check compare it with its source.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const BUNDLE = "../custom_components/hermes_conversation/page/hestia.js";

// Prettier indents templates deeply, and no template here depends on its indentation.
const dedent = {
  name: "dedent",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/^ +/gm, ""),
      loader: "ts",
    })),
};

const { outputFiles } = await build({
  entryPoints: ["src/panel.ts"],
  banner: {
    js: "// Built from frontend/ by script/page. The icons are Pictogrammers', Apache-2.0.",
  },
  bundle: true,
  charset: "utf8",
  format: "esm",
  minify: true,
  plugins: [dedent],
  target: "es2021",
  write: false,
});

if (!process.argv.includes("--check")) {
  writeFileSync(BUNDLE, outputFiles[0].text);
} else if (readFileSync(BUNDLE, "utf8") !== outputFiles[0].text) {
  console.error("The page's bundle does not match its source. Run script/page.");
  process.exit(1);
}
