/**
 * Sends the desk's requests, which `data-ask` attributes describe. A form adds its fields to its request.
 * `data-sure` asks first, `data-done` is said afterwards, and a form with `data-empty` is then emptied.
 */

import { morph } from "/static/screen/morph.js";
import { find, post } from "/static/web/lobby.js";
import { showTimes } from "/static/web/times.js";

const AUTOSAVE = 700; // Milliseconds.
let fading = 0;

/** @param {string} message @param {boolean} bad */
function toast(message, bad) {
  const line = find("#toast", HTMLElement);
  Object.assign(line, { textContent: message, hidden: !message, onclick: () => (line.hidden = true) });
  line.classList.toggle("bad", bad);
  clearTimeout(fading);
  fading = setTimeout(() => (line.hidden = true), bad ? 12_000 : 4000);
}

/** @param {HTMLElement} control */
function requestOf(control) {
  const request = JSON.parse(control.dataset.ask ?? "");
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (control.querySelectorAll("[name]"))) {
    request[field.name] = "json" in field.dataset ? JSON.parse(field.value) : field.value;
  }
  if ("zone" in control.dataset) request.zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return request;
}

/**
 * @param {string} table  Its id.
 * @param {Record<string, string>} headers
 * @param {(answer: {token?: string}) => void} onAnswer
 */
export function takeRequests(table, headers, onAnswer) {
  let sending = Promise.resolve();
  /** @type {Set<HTMLElement>} */
  const busy = new Set();
  let saving = 0;

  /** @param {HTMLElement} control */
  async function deliver(control) {
    const saved = "autosave" in control.dataset ? document.querySelector("#saved") : null;
    try {
      const answer = await post(`/api/tables/${table}/desk`, requestOf(control), headers);
      if ("empty" in control.dataset) for (const box of control.querySelectorAll("input")) box.value = "";
      if (saved) saved.textContent = "Saved.";
      toast(control.dataset.done ?? "", false);
      onAnswer(answer);
    } catch (error) {
      if (saved) saved.textContent = "Not saved.";
      toast(error instanceof Error ? error.message : String(error), true);
    }
    busy.delete(control);
  }

  /** One at a time, and a double click counts once. @param {HTMLElement} control */
  function send(control) {
    if (busy.has(control) || (control.dataset.sure && !confirm(control.dataset.sure))) return;
    if (!("autosave" in control.dataset)) busy.add(control);
    sending = sending.then(() => deliver(control));
  }

  addEventListener("click", ({ target, detail }) => {
    const button = target instanceof Element && target.closest("button[data-ask]");
    if (button instanceof HTMLElement && detail < 2) send(button);
  });
  addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement && event.target.dataset.ask)) return;
    event.preventDefault();
    send(event.target);
  });
  for (const type of ["input", "change"]) {
    addEventListener(type, ({ target }) => {
      const form = target instanceof Element && target.closest("[data-autosave]");
      if (!(form instanceof HTMLElement)) return;
      find("#saved", HTMLElement).textContent = "";
      clearTimeout(saving);
      saving = setTimeout(() => send(form), type === "input" ? AUTOSAVE : 0);
    });
  }
}

/**
 * Redraw in place. What is being typed stays, and talk that was read to its end follows the end.
 * @param {Element} target
 * @param {string} markup
 */
export function refill(target, markup) {
  const before = target.querySelector(".talk");
  const following = !before || before.scrollHeight - before.scrollTop - before.clientHeight < 40;
  morph(target, markup, true);
  showTimes(target);
  if (following) target.querySelector(".talk")?.scrollTo(0, 1e7);
}
