/** The table's page: sends gestures one at a time, and shows what the server draws. */

import { listen } from "/static/screen/controls.js";
import { runCountdowns } from "/static/screen/countdown.js";
import { lifted, offerHandOver } from "/static/web/curtain.js";
import { refill, takeRequests } from "/static/web/desk.js";
import { complain, Display } from "/static/web/display.js";
import { Drawer } from "/static/web/drawer.js";
import { keysOf, remember } from "/static/web/keyring.js";
import { find, foundTable } from "/static/web/lobby.js";
import { offerReader } from "/static/web/reader.js";
import { follow } from "/static/web/stream.js";

/**
 * @typedef {import("/static/screen/controls.js").Gesture} Gesture
 * @typedef {import("/static/screen/controls.js").Sending} Sending
 * @typedef {{decision: string | null, anytime: string | null}} Offers
 * @typedef {Offers & {ui: object, heard: number | null, version: string}} Shown
 * @typedef {Shown & import("/static/web/display.js").Frame & {strip: string, preview: boolean, refused: boolean, pause: number | null}} Frame
 */

/** @type {import("/static/web/curtain.js").Table & {token: string | null, box: number[], home: number[] | null}} */
const table = JSON.parse(document.body.dataset.table ?? "");
/** @type {Record<string, string>} */
const headers = table.token ? { Authorization: `Bearer ${table.token}` } : {};
const title = document.title;
const memory = `starhall.screen.${table.id}.${table.seat}`;
const kept = JSON.parse(localStorage.getItem(memory) ?? "{}");
const display = new Display(table, kept);
const { camera } = display;

/** @type {Shown} */
let shown = { ui: kept.ui ?? {}, decision: null, anytime: null, heard: null, version: "" };
/** @type {(Sending & {gesture: Gesture | null, offers?: Offers, paused?: string, preview: boolean})[]} */
const queue = [];
let announced = ""; // The latest version that the stream has told of.
let unprompted = 0; // The timer of what the page will send by itself: an automatic answer, or another try.
let answering = false; // Whether the latest drawing came with an automatic answer.
let pausing = { decision: "", since: 0 }; // Redraws do not start a pause afresh, or a busy table would never end one.
let timed = false; // Whether the latest drawing came with a countdown.

let preview = false; // Whether the page shows a trial, or a rehearsal of queued moves.
const drawer = new Drawer(table, headers);

const RETRY = 2000; // Milliseconds.

/**
 * A button answers the offer that it was drawn for. Other gestures are read against the game as it then stands,
 * and so is a button that is clicked just after a number has been set, since the number is part of what it does.
 * @param {Gesture | null} gesture  Null asks only for a fresh drawing.
 * @param {Sending & {paused?: string}} [sending]  `paused`: the decision that the server may now answer automatically.
 */
function send(gesture, { again, refused, paused } = {}) {
  clearTimeout(unprompted);
  if (again && queue.some((waiting) => waiting.gesture && "value" in waiting.gesture)) queue.push({ gesture, again, preview });
  else queue.push({ gesture, refused, paused, preview, offers: gesture?.kind === "act" ? shown : undefined });
  if (queue.length === 1) work();
}

async function work() {
  document.body.setAttribute("aria-busy", "true");
  while (queue.length) {
    const { offers, again, refused, paused } = queue[0];
    const gesture = again ? again() : queue[0].gesture;
    const { decision, anytime } = offers ?? shown;
    const before = announced;
    let [drawn, counted] = [false, false];
    clearTimeout(unprompted);
    try {
      const body = JSON.stringify({ ui: shown.ui, heard: shown.heard, gesture, decision, anytime, paused, preview: queue[0].preview });
      const response = await fetch(`/tables/${table.id}/screen`, { method: "POST", headers, body });
      const answer = await response.json();
      complain(response.ok ? "" : answer.error);
      [drawn, counted] = [response.ok, response.ok && !answer.refused];
      if (drawn) show(answer, gesture?.kind === "tap" || gesture?.kind === "point");
    } catch (error) {
      if (!(error instanceof TypeError || error instanceof SyntaxError)) reportError(error);
      complain("The server does not answer, so that click may not have counted. Trying to reconnect…");
      for (const dropped of queue.splice(1).reverse()) dropped.refused?.();
      shown.version = "";
    }
    if (!counted) refused?.();
    // An automatic answer uses up the off-turn offer's id too, which must not cost the reader a click made meanwhile.
    if (gesture?.kind !== "act") {
      for (const later of queue) if (later.offers?.anytime === anytime) later.offers = { ...later.offers, anytime: shown.anytime };
    }
    // The stream tells of each change once, and of none while the game waits for this page.
    if (!drawn && (!gesture || answering || timed)) unprompted = setTimeout(() => send(null), RETRY);
    queue.shift();
    if (!queue.length && announced !== before && announced !== shown.version) queue.push({ gesture: null, preview });
  }
  document.body.setAttribute("aria-busy", "false");
}

/**
 * @param {Frame} frame
 * @param {boolean} pointed  It answers a click on the map.
 */
function show(frame, pointed) {
  const changed = frame.version !== shown.version;
  shown = frame;
  const more = () => {
    const strip = find("#strip", HTMLElement);
    refill(strip, frame.strip);
    if (document.querySelector(".under-bar")) document.body.style.setProperty("--strip", `${strip.offsetHeight}px`);
  };
  display.show(frame, { pointed, typing: queue.length > 1, more });
  if (queue.length === 1) preview = frame.preview;
  document.body.classList.toggle("previewing", frame.preview);
  changed ? drawer.refresh() : drawer.countUnread();
  timed = runCountdowns();
  document.title = frame.decision && !frame.preview ? `● Your move · ${title}` : title;
  linkHostPage();

  offerHandOver(table, !frame.decision && frame.anytime !== null);
  answering = frame.pause !== null;
  const decision = answering ? (frame.decision ?? "") : "";
  if (decision !== pausing.decision) pausing = { decision, since: performance.now() };
  if (frame.pause !== null && queue.length === 1) {
    unprompted = setTimeout(() => send(null, { paused: decision }), pausing.since + frame.pause - performance.now());
  }
}

function linkHostPage() {
  const link = document.querySelector("#host-link");
  const host = keysOf(table.id)?.host;
  if (link instanceof HTMLAnchorElement && host) Object.assign(link, { href: `/host/${host}`, hidden: false });
}

/** It holds a lesson's place and a fleet's goal, which must outlast the tab in a game played over days. */
function keepScreen() {
  const pose = camera.snug || (camera.strayed && !table.home) ? null : camera.pose;
  if (shown.heard !== null) localStorage.setItem(memory, JSON.stringify({ ui: { ...shown.ui, dialog: undefined }, pose }));
}
addEventListener("pagehide", keepScreen);
document.addEventListener("visibilitychange", () => document.hidden && keepScreen()); // A phone may send no pagehide.

if (table.seat && table.token) remember(table.id, { seats: { [table.seat]: table.token } });
await lifted(table);
listen(camera, send);
takeRequests(table.id, headers, ({ token }) => {
  if (!token || !table.seat) return void drawer.refresh();
  remember(table.id, { seats: { [table.seat]: token } });
  location.replace(`/play/${token}`);
});
addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-preview]");
  if (!button) return;
  preview = button.getAttribute("data-preview") === "true";
  send(null);
});
addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.dataset.found === "rematch")) return;
  target.disabled = true;
  await foundTable(`/tables/${table.id}/rematch`, { token: table.token }).then((next) => location.assign(next), (error) => complain(error.message));
  target.disabled = false;
});
offerReader(headers, complain);
send(null);
follow(
  `/api/tables/${table.id}/events`,
  headers,
  () => shown.heard ?? Number.MAX_SAFE_INTEGER,
  (version) => {
    announced = version;
    if (version !== shown.version && !queue.length) send(null);
  },
  complain,
);
