// What the page keeps in the browser. People's programs are here, so every key that a release has
// written must go on being read.

const PREFIX = "marble-escape ";

/** @typedef {"localStorage" | "sessionStorage"} Store The second is emptied when the tab closes. */
/** @typedef {{source: string, language: string}} Program */

/**
 * A browser may refuse storage, or too many changes of address. The page works without either.
 * @template T
 * @param {() => T} action
 */
export function tolerating(action) {
  try {
    return action();
  } catch (refusal) {
    console.warn(refusal);
    return null;
  }
}

/**
 * @param {Store} store
 * @param {string} name
 */
export function load(store, name) {
  return tolerating(() => window[store].getItem(PREFIX + name));
}

/**
 * Tells whether the browser took it.
 * @param {Store} store
 * @param {string} name
 * @param {string} value
 */
export function save(store, name, value) {
  return tolerating(() => window[store].setItem(PREFIX + name, value)) !== null;
}

/**
 * Version 1 of this format has one program for all problems. It is never written again, and opens in every
 * problem that has none of its own yet.
 * @param {string} problem
 * @returns {Program}
 */
export function loadProgram(problem) {
  const part = (/** @type {string} */ name) => load("localStorage", `${name} ${problem}`) ?? load("localStorage", name);
  return { source: part("source") ?? "", language: part("language") ?? "cpp17" };
}

/**
 * @param {string} problem
 * @param {Program} program
 */
export function saveProgram(problem, program) {
  return Object.entries(program).every(([name, value]) => save("localStorage", `${name} ${problem}`, value));
}
