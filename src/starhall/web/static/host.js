/** The host's page: links to copy, and who has joined. */

import { remember, seatsAt } from "/static/web/keyring.js";
import { find } from "/static/web/lobby.js";

const POLL_MILLISECONDS = 1500;
const { table = "", host } = find("main", HTMLElement).dataset;

remember(table, { host });
const [mine] = seatsAt(table);
if (mine) {
  const play = find("[data-play]", HTMLAnchorElement);
  play.href = `/play/${mine.token}`;
  play.textContent = "Go and play";
}

for (const link of document.querySelectorAll(".link")) {
  const field = find("input", HTMLInputElement, link);
  const button = find("[data-copy]", HTMLButtonElement, link);
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", () => {
    field.select();
    // navigator.clipboard is missing on plain HTTP, which is how a home network is served.
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}

/** Redraw only the seats that have been claimed, so that a link being copied stays selected. */
async function watchSeats() {
  const open = [...document.querySelectorAll("[data-seat]:has(.link)")];
  if (!open.length) return;
  const response = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (response?.ok) {
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const seat of open) {
      const claimed = fresh.querySelector(`[data-seat="${seat.getAttribute("data-seat")}"]:not(:has(.link))`);
      if (claimed) seat.replaceWith(claimed);
    }
  }
  setTimeout(watchSeats, POLL_MILLISECONDS);
}

setTimeout(watchSeats, POLL_MILLISECONDS);
