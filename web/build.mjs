// Builds the screens into ../server/static/. Every asset's name holds a hash of its content,
// because the server lets browsers keep assets for ever.
import { createHash } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const site = join(here, "..", "server", "static");
const assets = join(site, "assets");
const BUNDLED = ["preact", "@preact/signals", "@preact/signals-core", "lucide", "@fontsource/fraunces"];

const { metafile, outputFiles } = await build({
  absWorkingDir: here,
  entryPoints: {
    main: "src/main.tsx",
    style: "src/index.css",
    library: "src/screens/dm/library/styles/index.css",
    table: "src/screens/table/index.css",
    forms: "src/shared/forms/index.css",
    icon: "src/icon.svg",
  },
  outdir: assets,
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  assetNames: "[name]-[hash]",
  loader: { ".woff2": "file", ".svg": "copy" },
  bundle: true,
  splitting: true,
  format: "esm",
  minify: true,
  legalComments: "none",
  // Television browsers are old.
  target: "chrome79",
  metafile: true,
  write: false,
  logLevel: "warning",
});

function address(prefix) {
  const names = Object.keys(metafile.outputs).map((path) => basename(path));
  return `/assets/${names.find((name) => name.startsWith(`${prefix}-`))}`;
}

async function licence(name) {
  return `${name}\n\n${await readFile(join(here, "node_modules", name, "LICENSE"), "utf8")}`;
}

const licences = (await Promise.all(BUNDLED.map(licence))).join("\n\n");
const licencesName = `licences-${createHash("sha256").update(licences).digest("hex").slice(0, 8)}.txt`;
const page = (await readFile(join(here, "src", "index.html"), "utf8")).replace(/\{(\w+)\}/g, (_, name) =>
  name === "licences" ? `/assets/${licencesName}` : address(name),
);

await rm(site, { recursive: true, force: true });
await mkdir(assets, { recursive: true });
await Promise.all(outputFiles.map((file) => writeFile(file.path, file.contents)));
await writeFile(join(assets, licencesName), licences);
await writeFile(join(site, "index.html"), page);
