/** Keeps the keyboard's place through redraws, and keeps it out of whatever a dialog or a sheet covers. */

import { isWriting } from "/static/screen/writing.js";

let byKeyboard = false;
addEventListener("keydown", () => (byKeyboard = true), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);

/** The dialog, the sheet or the panel that is uppermost. */
const uppermost = () => ["#dialog .dialog", ".veil .sheet", ".side > .panel"].map((it) => [...document.querySelectorAll(it)].at(-1)).find(Boolean);

/** @param {() => void} redraw */
export function keepingFocus(redraw) {
  const [before, focused] = [uppermost(), document.activeElement];
  redraw();
  const [dialog, sheet] = [document.querySelector("#dialog"), document.querySelector(".veil.under-bar")];
  for (const part of document.querySelectorAll("#map, .tools, #side, #actions")) part.toggleAttribute("inert", Boolean(dialog ?? sheet));
  for (const part of document.querySelectorAll("#bar, #skip, .veil.under-bar")) part.toggleAttribute("inert", Boolean(dialog));
  for (const panel of document.querySelectorAll(".side > .panel")) panel.setAttribute("tabindex", "0"); // It scrolls.

  const now = uppermost();
  if (!(now instanceof HTMLElement) || isWriting() || document.querySelector("dialog[open]")) return;
  const lost = focused !== document.body && (!focused?.isConnected || Boolean(focused.closest("[inert], :disabled")));
  const opened = now !== before && (Boolean(dialog) || (byKeyboard && !now.matches(".calm") && !focused?.closest("#band")));
  if (!opened && !(lost && byKeyboard)) return;
  if (!now.hasAttribute("tabindex")) now.tabIndex = -1;
  now.focus({ preventScroll: true });
}
