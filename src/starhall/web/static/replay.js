/** The replay's page. The address always names the moment that is shown. */

import { listen } from "/static/screen/controls.js";
import { lifted } from "/static/web/curtain.js";
import { complain, Display } from "/static/web/display.js";
import { seatsAt } from "/static/web/keyring.js";
import { find, foundTable } from "/static/web/lobby.js";
import { offerReader } from "/static/web/reader.js";

const PACE = 700; // Milliseconds to a step, when it plays by itself.
/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", PageUp: "earlier", PageDown: "next" };

/** @type {import("/static/web/curtain.js").Table & {box: number[]}} */
const table = JSON.parse(document.body.dataset.table ?? "");
const address = new URLSearchParams(location.search);
const seats = seatsAt(table.id);
// At a shared screen, a seat's token is used only behind its curtain.
const own = seats.length === 1 ? seats[0] : seats.find(({ seat }) => seat === table.seat);
/** @type {Record<string, string>} */
const headers = own ? { Authorization: `Bearer ${own.token}` } : {};
const display = new Display({ ...table, home: null });

/** @type {{viewer: string | null, at: number, ui?: object, heard?: number}} */
let shown = { viewer: address.get("seat"), at: Math.trunc(Number(address.get("at"))) || 0 };
let [busy, playing] = [Promise.resolve(), 0];

/** @param {() => object | null} asking  Called when the requests before it have been answered. */
function ask(asking) {
  document.body.setAttribute("aria-busy", "true");
  const mine = (busy = busy.then(async () => {
    const asked = asking();
    if (asked) await redraw(asked).catch(() => complain("The server does not answer. Try again."));
    if (mine === busy) document.body.setAttribute("aria-busy", "false");
  }));
}

/** @param {object} asked @returns {Promise<void>} */
async function redraw(asked) {
  const response = await fetch(`/tables/${table.id}/replay`, { method: "POST", headers, body: JSON.stringify({ ...shown, ...asked }) });
  const frame = await response.json();
  if (!response.ok) {
    // A link may name a seat that is not the reader's, and the browser may hold a token that has been replaced.
    if (!shown.ui && (shown.viewer || headers.Authorization)) {
      if (response.status === 401) delete headers.Authorization;
      else shown = { viewer: null, at: 0 };
      if (response.status === 401 || response.status === 403) await redraw({});
    }
    return complain(frame.error);
  }
  complain("");
  shown = { viewer: frame.viewer, at: frame.at, ui: frame.ui, heard: frame.heard };
  for (const name of [...document.body.classList]) if (name.startsWith("seat-")) document.body.classList.remove(name);
  document.body.classList.add(`seat-${frame.viewer}`);
  display.show(frame, { pointed: "gesture" in asked });
  const scrubber = find("#scrubber", HTMLInputElement);
  if (!scrubber.matches(":active")) scrubber.value = scrubber.defaultValue;
  if (seats.length) find("#leave", HTMLAnchorElement).href = `/play/${(own ?? seats[0]).token}`;
  history.replaceState(null, "", `?${new URLSearchParams({ ...(frame.viewer && { seat: frame.viewer }), at: frame.at })}`);
}

/** @param {string} button  Its target is read late, so that quick clicks add up. */
function go(button) {
  ask(() => ({ place: Number(find(`#go-${button}`, HTMLElement).dataset.place), ...(button !== "forward" && { heard: null }) }));
}

/** @param {boolean} on */
function play(on) {
  clearInterval(playing);
  find("#autoplay", HTMLElement).ariaPressed = String(on);
  playing = !on ? 0 : setInterval(() => {
    if (find("#go-forward", HTMLElement).ariaDisabled === "true") play(false);
    else if (document.body.ariaBusy === "false") go("forward");
  }, PACE);
}

/** @param {string} text */
function say(text) {
  const toast = Object.assign(find("#toast", HTMLElement), { textContent: text, hidden: false });
  setTimeout(() => (toast.hidden = true), 4000);
}

addEventListener("click", async ({ target }) => {
  const id = (target instanceof Element && target.closest("#replay button")?.id) || "";
  if (id.startsWith("go-")) go(id.slice(3));
  if (id === "autoplay") play(!playing);
  else if (id) play(false);
  if (id === "fork") find("#forking", HTMLDialogElement).showModal();
  if (id !== "copy-link") return;
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  say(copied ? "The link is copied. It opens no seat." : "This page’s address is the link. It opens no seat.");
});
addEventListener("input", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.id === "viewer") ask(() => ({ switch: target.value, ui: {}, heard: null }));
  if (!(target instanceof HTMLInputElement && target.id === "scrubber")) return;
  const place = target.valueAsNumber;
  target.dataset.wanted = String(place);
  ask(() => (Number(target.dataset.wanted ?? place) === place ? { place, heard: null } : null));
});
addEventListener("keydown", (event) => {
  const taken = event.target instanceof Element && event.target.closest("input, select, dialog, #map");
  if (taken || !(event.key in KEYS) || event.altKey || !shown.ui) return;
  event.preventDefault();
  go(KEYS[event.key]);
});
addEventListener("submit", async ({ target, submitter }) => {
  if (!(target instanceof HTMLFormElement && submitter?.matches("[value=fork]"))) return;
  const form = new FormData(target);
  const asked = { viewer: shown.viewer, at: shown.at, seat: form.get("seat"), friends: form.has("friends") };
  await foundTable(`/tables/${table.id}/fork`, { ...asked, token: headers.Authorization && own?.token }).then(
    (next) => location.assign(next),
    (error) => complain(error.message),
  );
});

if (own) await lifted(table);
listen(display.camera, (gesture) => ask(() => ({ gesture })));
offerReader(headers, complain);
ask(() => ({}));
