// The one code editor. It outlives the Practise view, so that its undo history does too.
// CodeMirror is large, so it is fetched only when that view first opens.

import { editProgram } from "./actions.js";
import { update } from "./state.js";

/** @typedef {typeof import("./vendor/editor.js")} Library */

const RETRY_MS = 1000;

export const editorElement = Object.assign(document.createElement("div"), { className: "editor" });

/** @type {ReturnType<Library["mountEditor"]> | undefined} */
let editor;
let attempts = 0;

/** @param {import("./vendor/editor.js").Wanted} wanted */
export function showInEditor(wanted) {
  if (attempts === 0) load();
  editor?.show(wanted);
}

async function load() {
  // A browser remembers that an import failed, so each attempt has an address of its own.
  const address = `./vendor/editor.js?attempt=${attempts++}`;
  /** @type {Library | undefined} */
  const library = await import(address).catch(() => undefined);
  if (!library) {
    setTimeout(load, RETRY_MS);
    return;
  }
  editor = library.mountEditor(editorElement, (problem, source) => editProgram(problem, { source }));
  update();
}

export function undoTyping() {
  editor?.undo();
}

export function redoTyping() {
  editor?.redo();
}
