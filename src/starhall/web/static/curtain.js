/** Several people at one screen: a curtain falls between their seats. */

import { seatsAt } from "/static/web/keyring.js";
import { find } from "/static/web/lobby.js";

/** @typedef {{id: string, seat: string | null, names: Record<string, string>}} Table */

/** @param {Table} table */
const othersHere = (table) => (table.seat ? seatsAt(table.id).filter(({ seat }) => seat !== table.seat) : []);

/**
 * Resolves once this seat's player is alone with the screen.
 * @param {Table} table
 */
export async function lifted(table) {
  if (!othersHere(table).length) return;
  const curtain = find("#curtain", HTMLElement);
  const button = find("button", HTMLButtonElement, curtain);
  curtain.hidden = false;
  button.focus();
  await new Promise((lift) => button.addEventListener("click", lift));
  curtain.hidden = true;
}

let nextLook = 0;
let looks = 0;

/**
 * While this seat has nothing to decide, offer the screen to another here that has.
 * Each seat is asked for itself, since who is waited for can be a secret.
 * @param {Table} table
 * @param {boolean} idle
 */
export async function offerHandOver(table, idle) {
  clearTimeout(nextLook);
  const look = ++looks;
  const others = idle ? othersHere(table) : [];
  let next = null;
  for (const other of others) {
    const response = await fetch(`/api/tables/${table.id}`, { headers: { Authorization: `Bearer ${other.token}` } }).catch(() => null);
    /** @type {{waiting: string[], seats: {seat: string, resigned: boolean}[]} | null} */
    const summary = response?.ok ? await response.json() : null;
    if (summary?.waiting.includes(other.seat) && !summary.seats.some(({ seat, resigned }) => seat === other.seat && resigned)) {
      next ??= other;
    }
  }
  if (look !== looks) return;
  const button = find("#hand-over", HTMLButtonElement);
  button.hidden = !next;
  if (next) {
    const { seat, token } = next;
    button.textContent = `Pass the screen to ${table.names[seat]}`;
    button.onclick = () => {
      document.body.classList.remove("ready");
      location.replace(`/play/${token}`);
    };
  }
  if (others.length) nextLook = setTimeout(() => offerHandOver(table, idle), 1000);
}
