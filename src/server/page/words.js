// The page's sentences, from en.ftl and ko.ftl. The rules come from the same files as a handout's.

import { state } from "./state.js";
import { FluentBundle, FluentResource } from "./vendor/ui.js";

/** @import { Refusal } from "./api.js" */

/** @type {Record<string, FluentBundle>} */
const bundles = {};

/** Both at once, so that switching works even while the service is down. */
export async function loadWords() {
  const load = async (/** @type {string} */ locale) => {
    const responses = await Promise.all([`assets/${locale}.ftl`, `assets/rules-${locale}.ftl`].map((file) => fetch(file)));
    bundles[locale] = new FluentBundle(locale, { useIsolating: false });
    for (const response of responses) bundles[locale].addResource(new FluentResource(await response.text()));
  };
  await Promise.all(["en", "ko"].map(load));
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} variables
 */
export function say(key, variables = {}) {
  const bundle = bundles[state.locale]?.hasMessage(key) ? bundles[state.locale] : bundles.en;
  const pattern = bundle.getMessage(key)?.value;
  return pattern ? bundle.formatPattern(pattern, variables) : key;
}

/**
 * The service's own words name its fields and settings, which mean nothing here.
 * @param {Refusal} refusal
 */
export function sayRefusal({ code }) {
  return say("refusal", { code });
}
