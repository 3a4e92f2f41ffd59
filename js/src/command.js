#!/usr/bin/env node
// Runs the Go command on Node's files, streams and network. cmd/feedhtml/node_js.go is the other half.

import fs from "node:fs";
import path from "node:path";
import { isatty } from "node:tty";
import { createRuntime } from "../dist/go.js";

const exitFailed = 2;
const exitBrokenPipe = 141; // what a shell reports for a program that SIGPIPE ended
const retryMilliseconds = 10;
const [stdout, stderr] = [1, 2];
const stopSignals = ["SIGINT", "SIGTERM"];

/** @typedef {(error: Error | null, count?: number) => void} Callback */

/**
 * Is fs.read, but waits for a pipe or a terminal that another program has left non-blocking.
 * @type {(fd: number, bytes: Uint8Array, offset: number, length: number, position: number, done: Callback) => void}
 */
function read(fd, bytes, offset, length, position, done) {
  fs.read(fd, bytes, offset, length, position, (error, count) => {
    if (error?.code === "EAGAIN") setTimeout(read, retryMilliseconds, fd, bytes, offset, length, position, done);
    else if (error?.code === "EOF") done(null, 0); // how Windows ends a pipe
    else done(error, count);
  });
}

/**
 * Is fs.write, but sends output through Node's streams, which wait for a pipe that is full.
 * @type {(fd: number, bytes: Uint8Array, offset: number, length: number, position: number, done: Callback) => void}
 */
function write(fd, bytes, offset, length, position, done) {
  if (fd !== stdout && fd !== stderr) return fs.write(fd, bytes, offset, length, position, done);
  const chunk = bytes.subarray(offset, offset + length);
  /** @param {NodeJS.ErrnoException | null} [error] */
  const written = (error) => (error?.code === "EPIPE" ? process.exit(exitBrokenPipe) : done(error ?? null, length));
  if (fd === stdout) process.stdout.write(chunk, written);
  else process.stderr.write(withNativeErrors(chunk), written);
}

/**
 * Go spells the system's errors with a capital in WebAssembly, and with a small letter everywhere else.
 * @param {Uint8Array} message
 */
function withNativeErrors(message) {
  const systemError = /: (No such file or directory|Permission denied|Is a directory|Not a directory)$/gm;
  return Buffer.from(message).toString().replace(systemError, (match) => match.toLowerCase());
}

/** The file that fix --write is filling, which it then renames. */
let temporary = "";

/**
 * Is fs.open, but notes a temporary file. Go gets no signals here, so it cannot remove that when it is stopped.
 * @type {(name: string, flags: number, mode: number, done: Callback) => void}
 */
function open(name, flags, mode, done) {
  if (flags & fs.constants.O_EXCL) {
    temporary = name;
    for (const signal of stopSignals) process.off(signal, stop).on(signal, stop);
  }
  fs.open(name, flags, mode, done);
}

/** @param {NodeJS.Signals} signal */
function stop(signal) {
  fs.rmSync(temporary, { force: true });
  process.off(signal, stop).kill(process.pid, signal);
}

// In WebAssembly, Go knows only the slash, which Windows takes too.
const isWindows = process.platform === "win32";
const args = process.argv.slice(2).map((arg) => (isWindows ? arg.replaceAll("\\", "/") : arg));

const { go } = createRuntime({
  // Go's own way of passing these holds only 8 KiB, which a shell's wildcard or a CI's environment can exceed.
  args,
  env: Object.entries(process.env).flat(),
  isatty,

  fs: { ...fs, open, read, write, constants: { ...fs.constants, O_DIRECTORY: fs.constants.O_DIRECTORY ?? 0 } },
  path,
  setTimeout,

  // Go refuses to fetch if it recognises Node's process, so it gets only what it needs of that.
  process: { argv0: "feedhtml", pid: process.pid, cwd: process.cwd },
  // The command follows redirects itself, so that none leads into a private network.
  fetch: (/** @type {string} */ url, /** @type {RequestInit} */ init) => fetch(url, { ...init, redirect: "manual" }),
  AbortController,
  Headers,
});

for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {}); // write tells Go of it
process.exitCode = exitFailed; // unless Go gives a status
go.exit = process.exit;

const wasm = fs.readFileSync(new URL("../dist/command.wasm", import.meta.url));
const { instance } = await WebAssembly.instantiate(wasm, go.importObject);
await go.run(instance);
