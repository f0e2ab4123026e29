// The code editor. CodeMirror is large, so it is fetched only when the Practise view opens.

import { editProgram } from "../actions.js";
import { state } from "../state.js";
import { html, useEffect, useRef } from "../vendor/ui.js";
import { say } from "../words.js";

/** @typedef {ReturnType<typeof import("../vendor/editor.js").mountEditor>} Mounted */

/** @param {{problem: string, language: string, markedLines: number[]}} props */
export function Editor({ problem, language, markedLines }) {
  const host = useRef(/** @type {HTMLElement | null} */ (null));
  const editor = useRef(/** @type {Mounted | null} */ (null));
  const latest = useRef({ problem, language, markedLines });
  latest.current = { problem, language, markedLines };

  // It reads the source afresh, since more may have been typed since this was drawn.
  const show = () => {
    const { source } = state.programs[latest.current.problem];
    editor.current?.show({ ...latest.current, source, label: say("editor-label") });
  };
  queueMicrotask(show);

  useEffect(() => {
    import("../vendor/editor.js").then(({ mountEditor }) => {
      if (!host.current) return;
      editor.current = mountEditor(host.current, (source) => editProgram(latest.current.problem, { source }));
      show();
    });
    return () => {
      editor.current?.destroy();
      editor.current = null;
    };
  }, []);
  return html`<div class="editor" ref=${host} />`;
}
