// The entry for Node. It awaits nothing, so require() can load it too.

import { readFileSync } from "node:fs";
import { createRuntime } from "../dist/go.js";
import { createLibrary } from "./library.js";

const compiled = new WebAssembly.Module(readFileSync(new URL("../dist/library.wasm", import.meta.url)));

export const { sanitize, check, fix } = createLibrary(() => {
  const runtime = createRuntime();
  return { ...runtime, instance: new WebAssembly.Instance(compiled, runtime.go.importObject) };
});
