// Links and curl commands. People keep links, so every version of their format must go on opening.

import { usesToken } from "./api.js";
import { byId } from "./dom.js";

/** @typedef {{board: string, limit: string}} Shared the two fields, as typed */

const VERSION = "1";

/**
 * It all goes after the `#`, which browsers never send to a server.
 * @param {Shared} shared
 */
export function linkTo({ board, limit }) {
  const link = new URL(location.href);
  link.hash = new URLSearchParams({ v: VERSION, ...(limit && { limit }), board }).toString();
  return link.href;
}

/** @returns {Shared | null} */
export function sharedByThisLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("v")) return null;
  if (fields.get("v") !== VERSION) throw new Error("This link was made by a newer release, so it cannot be opened here.");
  return { board: fields.get("board") ?? "", limit: fields.get("limit") ?? "" };
}

/**
 * @param {Shared} shared
 * @param {object} request
 */
export function offer(shared, request) {
  /** @param {string} word */
  const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
  const token = usesToken() ? ' -H "Authorization: Bearer $MARBLE_TOKEN"' : "";
  const address = new URL("v1/solve", location.href).href;
  byId("link", HTMLInputElement).value = linkTo(shared);
  byId("curl", HTMLInputElement).value = `curl ${quoted(address)}${token} -d ${quoted(JSON.stringify(request))}`;
  byId("copied", HTMLElement).textContent = "";
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const field = byId(button.getAttribute("data-copy") ?? "", HTMLInputElement);
    const note = byId("copied", HTMLElement);
    field.select();
    // Browsers give a page the clipboard only over HTTPS or on localhost.
    try {
      await navigator.clipboard.writeText(field.value);
      note.textContent = `The ${field.id} is copied.`;
    } catch {
      note.textContent = `The ${field.id} is selected; copy it from there.`;
    }
  });
}
