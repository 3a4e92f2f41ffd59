// The three functions, on top of the Go program in js/wasm/library.

import { string, validateOptions } from "./options.js";

/** @typedef {ReturnType<typeof import("../dist/go.js").createRuntime> & { instance: WebAssembly.Instance }} Program */

/**
 * @param {() => Program} newProgram returns a program that has not run yet
 * @returns {typeof import("./index.js")}
 */
export function createLibrary(newProgram) {
  /** @type {{ maxSize: number, call(...args: string[]): { json: string, error?: string } } | undefined} */
  let running;

  function start() {
    const { go, globals, instance } = newProgram();
    go.run(instance).catch(() => {}); // if it does not start, the call fails and says so
    return globals;
  }

  /**
   * @param {string} name
   * @param {string} body
   * @param {object} options
   */
  function call(name, body, options) {
    // A crash, as when the caller's stack or memory runs out, leaves Go in no state to go on.
    // So the program counts as running only once it has answered.
    const program = running ?? start();
    running = undefined;
    // Go refuses what is too long. Copying it there first would grow a memory that never shrinks.
    const isTooLarge = body.length > program.maxSize;
    const answer = isTooLarge ? { error: "too large: the body is over the limit of 16 MiB" } :
      program.call(name, body, JSON.stringify(options));
    if (!answer) throw new Error(`feedhtml: ${name} crashed; the console has the cause`);
    running = program;

    if (answer.error !== undefined) throw new Error(`feedhtml: ${answer.error.replace(/^feedhtml: /gm, "")}`);
    return JSON.parse(answer.json);
  }

  return {
    sanitize(body, options = {}) {
      string(body, "the body");
      validateOptions.sanitize(options, "options");
      const { link, feedURL, extended, hold, ...policy } = options;
      const result = call("sanitize", body, { link, feedURL, extended, hold, policy });
      return { html: result.HTML, services: result.Services ?? [], truncated: result.Truncated, image: result.Image };
    },

    check(body, options = {}) {
      string(body, "the body");
      validateOptions.check(options, "options");
      return toFindings(call("check", body, options) ?? [], body);
    },

    fix(body, options = {}) {
      string(body, "the body");
      validateOptions.fix(options, "options");
      return call("fix", body, { ...options, css: [options.css ?? []].flat(), ignore: options.ignore?.join(",") });
    },
  };
}

/**
 * @param {any[]} found Go's findings
 * @param {string} body
 * @returns {import("./index.js").Finding[]}
 */
function toFindings(found, body) {
  const indexes = stringIndexes(body, found.flatMap((f) => [f.Offset, f.End]));
  return found.map((f) => ({
    rule: f.Rule,
    severity: f.Severity,
    message: f.Message,
    fix: f.Fix,
    fixable: f.Fixable,
    snippet: f.Snippet,
    offset: indexes[f.Offset],
    end: indexes[f.End],
    line: f.Line,
    column: f.Column,
    endLine: f.EndLine,
    endColumn: f.EndColumn,
  }));
}

/**
 * Maps offsets in a text's UTF-8, which Go counts, to indexes in the string.
 * @param {string} text
 * @param {number[]} offsets
 */
function stringIndexes(text, offsets) {
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  /** @type {Record<number, number>} */
  const indexes = {};
  let previous = 0;
  let index = 0;
  for (const offset of offsets.sort((a, b) => a - b)) {
    index += decoder.decode(bytes.subarray(previous, offset), { stream: true }).length;
    indexes[offset] = index;
    previous = offset;
  }
  return indexes;
}
