// The place of the code editor in the Practise view.

import { editorElement, showInEditor } from "../editor.js";
import { state } from "../state.js";
import { html } from "../vendor/ui.js";
import { say } from "../words.js";

/** @param {HTMLElement | null} place */
function adopt(place) {
  place?.append(editorElement);
}

/** @param {{problem: string, language: string, markedLines: number[]}} props */
export function Editor({ problem, language, markedLines }) {
  // Each line is a phrase of CodeMirror's own, and what to show for it.
  const phrases = Object.fromEntries(say("editor-phrases").split("\n").map((line) => line.split(": ")));
  // It reads the source afresh, since more may have been typed since this was drawn.
  queueMicrotask(() => {
    const { source } = state.programs[problem];
    showInEditor({ problem, language, markedLines, source, phrases, label: say("editor-label") });
  });
  return html`<div ref=${adopt} />`;
}
