/** An invitation: join, or go back to the seat if this browser already has. */

import { keysOf, remember } from "/static/web/keyring.js";
import { find, post, proceed } from "/static/web/lobby.js";

const { table = "", seat = "" } = find("main", HTMLElement).dataset;
const form = document.querySelector("form");
const held = keysOf(table)?.seats[seat];
// If the answer is lost on the way, a second press with the same key still gets the seat.
const key = crypto.getRandomValues(new Uint32Array(8)).join("-");

// An open invitation to a seat that this browser holds replaces that link.
if (held && !form) location.replace(`/play/${held}`);

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  proceed(form, async () => {
    const joined = await post(location.pathname, { name: find("#name", HTMLInputElement).value, key });
    remember(table, { seats: { [seat]: joined.token } });
    return joined.url;
  });
});
