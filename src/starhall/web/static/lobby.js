/** What the lobby's pages share. */

import { remember, tableKey } from "/static/web/keyring.js";

/**
 * The element that the page must have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * @param {string} url
 * @param {object} body
 * @param {Record<string, string>} [more]  Headers.
 * @returns {Promise<any>} The answer. A refusal is thrown, in the server's words, with its status as the cause.
 */
export async function post(url, body, more = {}) {
  const headers = { "Content-Type": "application/json", ...more };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server does not answer. Check that Starhall is still running, and try again.");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `The server failed, with status ${response.status}.`, { cause: response.status });
  return answer;
}

/**
 * Do some work and go to the address that it gives, if any. A double click counts once, and a failure stays on screen.
 * @param {Element} box  It holds the button and the place for a problem.
 * @param {() => Promise<string | null>} work
 */
export async function proceed(box, work) {
  const button = find("button.primary", HTMLButtonElement, box);
  const problem = find("[role=alert]", HTMLElement, box);
  button.disabled = problem.hidden = true;
  try {
    const next = await work();
    if (next) location.assign(next);
    addEventListener("pageshow", () => (button.disabled = false), { once: true }); // For the Back button.
  } catch (error) {
    problem.textContent = error instanceof Error ? error.message : String(error);
    button.disabled = problem.hidden = false;
  }
}

/**
 * A server may let only those who know its key make tables. The browser asks for it once.
 * @param {(headers: Record<string, string>) => Promise<any>} attempt
 */
async function withTableKey(attempt) {
  /** @type {(key: string | null) => Promise<any>} */
  const trying = (key) => attempt(key ? { Authorization: `Bearer ${key}` } : {});
  try {
    return await trying(tableKey());
  } catch (error) {
    const key = error instanceof Error && error.cause === 401 && prompt(error.message)?.trim();
    if (!key) throw error;
    const answer = await trying(key);
    tableKey(key);
    return answer;
  }
}

/**
 * Make a table and remember its links.
 * @param {{game: string, seats: string[], names?: string[], options?: object, shuffle?: boolean, advisor?: boolean, pace?: object} & Record<string, unknown>} asked
 * @returns {Promise<string>} Where to go next.
 */
export const createTable = (asked) => foundTable("/api/tables", asked);

/**
 * The same, by any route that makes a table.
 * @param {string} route
 * @param {object} asked
 */
export async function foundTable(route, asked) {
  /** @type {{id: string, host_token: string, host_url: string, watch_url: string, seats: {seat: string, token: string | null, url: string | null}[]}} */
  const table = await withTableKey((headers) => post(route, asked, headers));
  const held = table.seats.flatMap(({ seat, token }) => (token ? [[seat, token]] : []));
  const kept = remember(table.id, { seats: Object.fromEntries(held), host: table.host_token });
  const inviting = table.seats.some(({ token, url }) => url && !token);
  // The next page's address can hold one link. Any others would be lost.
  if (!kept && held.length + Number(inviting) > 1) {
    throw new Error("This browser will not store your seats. Allow it to keep site data, and try again.");
  }
  if (inviting) return table.host_url;
  return held.length ? `/play/${held[0][1]}` : table.watch_url;
}
