// The address follows the state, and the state follows Back. People keep links, so every version
// of their format must go on opening.

import { FIRST_SHARED, onChange, state, tolerating, update } from "./state.js";

export const PROBLEMS = ["13459", "13460", "15644", "15653"];
const VERSIONS = ["1", "2"];

/** The address that the state had when it was last written or read. */
let written = "";
let isNewPlace = false;

/** It all goes after the `#`, which browsers never send to a server. */
export function link() {
  const { view, problem, limit, output, board } = state;
  const optional = { view: view === "play" ? "" : view, problem, limit: problem ? "" : limit, output };
  const given = Object.entries(optional).filter(([, value]) => value !== "");
  const address = new URL(location.href);
  address.hash = new URLSearchParams([["v", "2"], ...given, ["board", board]]).toString();
  return address.href;
}

/** The next change gets its own entry in the browser's history, so that Back undoes it. */
export function markNewPlace() {
  isNewPlace = true;
}

export function followTheAddress() {
  readAddress();
  window.addEventListener("popstate", readAddress);
  onChange(writeAddress);
}

function writeAddress() {
  const address = link();
  if (address === written) return;
  tolerating(() => history[isNewPlace ? "pushState" : "replaceState"](null, "", address));
  written = address;
  isNewPlace = false;
}

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const token = fields.get("token");
  if (token) {
    fields.delete("token");
    history.replaceState(null, "", `#${fields}`);
  }

  const version = fields.get("v");
  const isKnown = VERSIONS.includes(version ?? "");
  const shared = {
    view: fields.get("view") === "practice" ? "practice" : "play",
    board: fields.get("board") ?? "",
    problem: PROBLEMS.find((problem) => problem === fields.get("problem")) ?? "",
    limit: fields.get("limit") ?? "",
    output: fields.get("output") ?? "",
  };
  Object.assign(state, isKnown ? shared : { ...FIRST_SHARED, view: shared.view });
  written = link();
  update({
    token: token ?? state.token,
    isLinkTooNew: version !== null && !isKnown,
    moves: null,
    step: 0,
    isPlaying: false,
    isTyping: false,
    wantsHint: false,
  });
}
