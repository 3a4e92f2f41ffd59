// The entry for browsers and bundlers. Bundlers know this form of URL, and copy the module beside their output.

import { createRuntime } from "../dist/go.js";
import { createLibrary } from "./library.js";

const url = new URL("../dist/library.wasm", import.meta.url);
const compiled = await download().catch((cause) => {
  throw new Error(`feedhtml: cannot load ${url}: ${cause.message}`, { cause });
});

// This does not use compileStreaming, which fails unless the server knows the type of a .wasm file.
async function download() {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function instantiate() {
  const runtime = createRuntime();
  return { ...runtime, instance: await WebAssembly.instantiate(compiled, runtime.go.importObject) };
}

// A page may not instantiate so large a module synchronously, so one instance is always kept ready.
let spare = await instantiate();

export const { sanitize, check, fix } = createLibrary(() => {
  instantiate().then((next) => (spare = next));
  return spare;
});
