/** The table's page: sends gestures one at a time, and shows what the server draws. */

import { Camera } from "/static/screen/camera.js";
import { listen } from "/static/screen/controls.js";
import { runCountdowns } from "/static/screen/countdown.js";
import { morph } from "/static/screen/morph.js";
import { showTips } from "/static/screen/tips.js";
import { isWriting } from "/static/screen/writing.js";
import { lifted, offerHandOver } from "/static/web/curtain.js";
import { refill, takeRequests } from "/static/web/desk.js";
import { Drawer } from "/static/web/drawer.js";
import { keysOf, remember } from "/static/web/keyring.js";
import { find } from "/static/web/lobby.js";
import { follow } from "/static/web/stream.js";

/**
 * @typedef {import("/static/screen/controls.js").Gesture} Gesture
 * @typedef {import("/static/screen/controls.js").Sending} Sending
 * @typedef {{decision: string | null, anytime: string | null}} Offers
 * @typedef {Offers & {ui: object, overlay: Record<string, string>, heard: number | null, version: string}} Shown
 * @typedef {Shown & {chrome: string, strip: string, preview: boolean, refused: boolean, motions: [string, number[][]][], pause: number | null}} Frame
 */

/** @type {import("/static/web/curtain.js").Table & {token: string | null, box: number[], home: number[] | null}} */
const table = JSON.parse(document.body.dataset.table ?? "");
/** @type {Record<string, string>} */
const headers = table.token ? { Authorization: `Bearer ${table.token}` } : {};
const title = document.title;
const memory = `starhall.screen.${table.id}.${table.seat}`;
const kept = JSON.parse(sessionStorage.getItem(memory) ?? "{}");
const stage = () => find("#stage", HTMLElement).getBoundingClientRect();
const camera = new Camera(find("#map", HTMLElement), find("#camera", SVGGElement), table.box, stage);

/** @type {Shown} */
let shown = { ui: kept.ui ?? {}, overlay: {}, decision: null, anytime: null, heard: null, version: "" };
/** @type {(Sending & {gesture: Gesture | null, offers?: Offers, paused?: string, preview: boolean})[]} */
const queue = [];
let announced = ""; // The latest version that the stream has told of.
let focus = "";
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

/** @param {string} message */
function complain(message) {
  const line = find("#offline", HTMLElement);
  line.textContent = message;
  line.hidden = !message;
}

/**
 * @param {Frame} frame
 * @param {boolean} pointed  It answers a click on the map, which must not then slide from under the pointer.
 */
function show(frame, pointed) {
  const first = shown.heard === null;
  const panel = () => document.querySelector(".side > .panel:not(.calm)")?.id;
  const opened = panel();
  const room = stage().height;
  const changed = frame.version !== shown.version;
  const asking = document.querySelector("#dialog");
  for (const [layer, markup] of Object.entries(frame.overlay)) {
    if (markup !== shown.overlay[layer]) morph(find(`#${layer}`, SVGGElement), markup, false);
  }
  shown = frame;
  morph(find("#chrome", HTMLElement), frame.chrome, queue.length > 1);
  const strip = find("#strip", HTMLElement);
  refill(strip, frame.strip);
  if (document.querySelector(".under-bar")) document.body.style.setProperty("--strip", `${strip.offsetHeight}px`);
  if (queue.length === 1) preview = frame.preview;
  document.body.classList.toggle("previewing", frame.preview);
  changed ? drawer.refresh() : drawer.countUnread();
  timed = runCountdowns();
  document.title = frame.decision && !frame.preview ? `● Your move · ${title}` : title;
  if (panel() && panel() !== opened) document.body.classList.remove("folded");
  if (!asking && !isWriting()) /** @type {HTMLElement | null} */ (document.querySelector("#dialog .dialog"))?.focus();
  document.querySelector("[data-keep-in-view]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  linkHostPage();

  if (first) kept.pose ? camera.go(kept.pose) : camera.start("pose" in kept ? null : table.home);
  const marked = document.querySelector("[data-focus]")?.getAttribute("data-focus") ?? "";
  if (marked && marked !== focus) camera.reveal(JSON.parse(marked), pointed);
  else if (marked && !camera.snug && stage().height < room) camera.reveal(JSON.parse(marked), true);
  else if (!marked && camera.strayed && !table.home) camera.obey("fit");
  else if (camera.snug ? stage().height !== room : !marked && stage().height > room) camera.fill();
  focus = marked;
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) frame.motions.forEach(glide);
  document.body.classList.add("ready");

  offerHandOver(table, !frame.decision && frame.anytime !== null);
  answering = frame.pause !== null;
  const decision = answering ? (frame.decision ?? "") : "";
  if (decision !== pausing.decision) pausing = { decision, since: performance.now() };
  if (frame.pause !== null && queue.length === 1) {
    unprompted = setTimeout(() => send(null, { paused: decision }), pausing.since + frame.pause - performance.now());
  }
}

/** @param {[string, number[][]]} motion */
function glide([id, offsets]) {
  const frames = offsets.map(([x, y]) => ({ translate: `${x}px ${y}px` }));
  document.getElementById(id)?.animate(frames, { duration: 350 + 70 * offsets.length, easing: "ease-in-out" });
}

function linkHostPage() {
  const link = document.querySelector("#host-link");
  const host = keysOf(table.id)?.host;
  if (link instanceof HTMLAnchorElement && host) Object.assign(link, { href: `/host/${host}`, hidden: false });
}

addEventListener("pagehide", () => {
  if (shown.heard !== null) sessionStorage.setItem(memory, JSON.stringify({ ui: shown.ui, pose: camera.snug || (camera.strayed && !table.home) ? null : camera.pose }));
});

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
showTips(find("#tip", HTMLElement));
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
