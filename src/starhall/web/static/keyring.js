/** The seats that this browser holds. They are kept in localStorage, one entry for each table. */

const PREFIX = "starhall.table.";

/**
 * @typedef {object} Keys
 * @property {string} id  The table's id.
 * @property {Record<string, string>} seats  Each seat's token, by seat.
 * @property {string | null} host  The host's token.
 * @property {number} opened  When it was last remembered, in milliseconds since 1970.
 */

/**
 * @param {string} id
 * @returns {Keys | null}
 */
export function keysOf(id) {
  try {
    const keys = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    return keys?.seats ? keys : null;
  } catch {
    return null; // Storage is switched off, or the entry is not ours.
  }
}

/**
 * Add to what is known of a table, and move it to the top of the list.
 * @param {string} id
 * @param {{seats?: Record<string, string>, host?: string}} [more]
 * @returns {boolean} Whether the browser kept it.
 */
export function remember(id, more = {}) {
  const known = keysOf(id);
  /** @type {Keys} */
  const keys = { id, seats: { ...known?.seats, ...more.seats }, host: more.host ?? known?.host ?? null, opened: Date.now() };
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(keys));
    return true;
  } catch {
    return false;
  }
}

/** @returns {Keys[]} The latest first. */
export function tables() {
  try {
    const ids = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    return ids.flatMap((name) => keysOf(name.slice(PREFIX.length)) ?? []).sort((a, b) => b.opened - a.opened);
  } catch {
    return [];
  }
}

/**
 * @param {string} id
 * @returns {{seat: string, token: string}[]} This browser's seats at a table.
 */
export function seatsAt(id) {
  return Object.entries(keysOf(id)?.seats ?? {}).map(([seat, token]) => ({ seat, token }));
}

/** @param {string} id */
export function forget(id) {
  for (const name of Object.keys(localStorage)) if (name.split(".")[2] === id) localStorage.removeItem(name);
}

/**
 * The server's key for making tables.
 * @param {string} [key]  To keep from now on.
 */
export function tableKey(key) {
  try {
    if (key) localStorage.setItem("starhall.key", key);
    return localStorage.getItem("starhall.key");
  } catch {
    return null;
  }
}
