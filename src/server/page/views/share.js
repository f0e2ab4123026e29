// The links to the puzzle and to what is on screen, and the same request by curl.

import { anyIs } from "../answers.js";
import { link } from "../link.js";
import { UNPLAYED } from "../model/game.js";
import { state, update, work } from "../state.js";
import { html } from "../vendor/ui.js";
import { say } from "../words.js";

/** @import { Game } from "../game.js" */

/**
 * A limit that would not let the puzzle be won makes way for the count to aim for.
 * @param {Game} game
 */
function puzzleLink({ fewest, limit }) {
  const isPastLimit = fewest !== null && fewest > (limit ?? Infinity);
  const rules = isPastLimit ? { problem: "", variant: {}, limit: String(fewest) } : work.rules;
  return link({ ...work.board, output: "", showsGoal: true, game: UNPLAYED }, rules, "play");
}

/** @param {{game: Game}} props */
export function SharePanel({ game }) {
  const texts = { puzzle: puzzleLink(game), link: link(), curl: curl(game) };
  const { text, worked } = state.copied;
  return html`
    <section>
      <h2>${say("share")}</h2>
      ${copyable("puzzle", texts.puzzle, say("share-puzzle"), say("copy-puzzle"))}
      ${copyable("link", texts.link, say("share-link"), say("copy-link"))}
      ${copyable("curl", texts.curl, say("share-curl"), say("copy-curl"))}
      <p id="copied" class="help" role="status">
        ${Object.values(texts).includes(text) && (worked ? say("copied") : say("copy-by-hand"))}
      </p>
    </section>
  `;
}

/** @param {Game} game */
function curl({ limit }) {
  const { text: board, output } = work.board;
  const { problem, variant, limit: typed } = work.rules;
  // What is not a number goes as it is, for the service to refuse: a limit must never vanish in silence.
  const rules = problem ? { problem, max_moves: variant.max_moves } : { max_moves: Number.isNaN(limit) ? typed : limit };
  const isJudging = problem && output;
  const request = { board, ...rules, ...(isJudging && { output }) };
  const address = new URL(isJudging ? "v1/verify" : "v1/solve", location.href).href;

  const quoted = (/** @type {string} */ word) => `'${word.replaceAll("'", "'\\''")}'`;
  const token = state.token || anyIs("locked") ? ' -H "Authorization: Bearer $MARBLE_TOKEN"' : "";
  return `curl ${quoted(address)}${token} -d ${quoted(JSON.stringify(request))}`;
}

/**
 * @param {string} id
 * @param {string} text
 * @param {string} label
 * @param {string} action
 */
function copyable(id, text, label, action) {
  const copy = async () => {
    /** @type {HTMLInputElement} */ (document.getElementById(id)).select();
    // Browsers give a page the clipboard only over HTTPS or on localhost.
    try {
      await navigator.clipboard.writeText(text);
      update({ copied: { text, worked: true } });
    } catch {
      update({ copied: { text, worked: false } });
    }
  };
  return html`
    <div class="row">
      <label class="grow">${label}<input id=${id} readonly value=${text} /></label>
      <button onClick=${copy}>${action}</button>
    </div>
  `;
}
