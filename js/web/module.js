// Downloads the Go module, and runs it in a worker.

/** @import { Job, Review } from "./worker.js" */

/**
 * @param {(share: number) => void} onProgress gets a number from 0 to 1, if the server gives the size
 * @returns {Promise<WebAssembly.Module>}
 */
export async function loadModule(onProgress) {
  const response = await fetch("module.bin");
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const total = Number(response.headers.get("Content-Length"));
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      loaded += chunk.length;
      if (total > 0) onProgress(Math.min(loaded / total, 1));
      controller.enqueue(chunk);
    },
  });
  const wasm = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(wasm).arrayBuffer());
}

// Only a worker that starts from a blob is bound by the page's Content-Security-Policy.
const workerSource = `import ${JSON.stringify(new URL("worker.js", import.meta.url))};`;
const workerURL = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));

/**
 * Each job has a worker of its own, so that it can be stopped, and its memory is freed.
 * @param {Job} job
 * @param {AbortSignal} signal
 * @returns {Promise<Review>}
 */
export async function review(job, signal) {
  signal.throwIfAborted();
  const worker = new Worker(workerURL, { type: "module" });
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      worker.onmessage = ({ data }) => (data instanceof Error ? reject(data) : resolve(data));
      worker.onerror = () => reject(new Error("The checker could not start. Check your connection, and try again."));
      worker.postMessage(job);
    });
  } finally {
    worker.terminate();
  }
}
