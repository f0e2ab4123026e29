// Finding and making elements. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} text
 */
export function textElement(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

const main = document.querySelector("main");
const error = byId("error", HTMLElement);
let queue = Promise.resolve();
let waiting = 0;

/**
 * Runs actions one after another, so that a late reply never overwrites a newer one, and shows their errors.
 * @param {() => Promise<void> | void} action
 */
export function enqueue(action) {
  main?.setAttribute("aria-busy", String(++waiting > 0));
  queue = queue.then(async () => {
    try {
      await action();
      error.textContent = "";
    } catch (failure) {
      error.textContent = failure instanceof Error ? failure.message : String(failure);
    }
    main?.setAttribute("aria-busy", String(--waiting > 0));
  });
}
