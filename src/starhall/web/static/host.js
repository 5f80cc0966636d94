/** The host's desk: links to copy, the clock, and who has joined. */

import { refill, takeRequests } from "/static/web/desk.js";
import { remember, seatsAt } from "/static/web/keyring.js";
import { find } from "/static/web/lobby.js";

const POLL_MILLISECONDS = 1500;
const main = find("main", HTMLElement);
const { table = "", token = "", seat } = main.dataset;

remember(table, seat ? { seats: { [seat]: token } } : { host: token });
const [mine] = seatsAt(table);
if (mine) Object.assign(find("[data-play]", HTMLAnchorElement), { href: `/play/${mine.token}`, textContent: "Go and play" });

addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && target.readOnly && target.select());
addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement && target.matches("[data-copy]") && target.parentElement)) return;
  find("input", HTMLInputElement, target.parentElement).select();
  // navigator.clipboard is missing on plain HTTP, which is how a home network is served.
  target.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
  setTimeout(() => (target.textContent = "Copy"), 2000);
});

let [drawn, asked] = [main.innerHTML, 0];

async function refresh() {
  const mine = ++asked;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const fresh = find("main", HTMLElement, new DOMParser().parseFromString(await response.text(), "text/html")).innerHTML;
  if (fresh !== drawn && mine === asked) refill(main, (drawn = fresh));
}

refill(main, drawn);
main.querySelector(".talk")?.scrollTo(0, 1e7);
takeRequests(table, { Authorization: `Bearer ${token}` }, refresh);
setInterval(() => document.hidden || refresh(), POLL_MILLISECONDS);
