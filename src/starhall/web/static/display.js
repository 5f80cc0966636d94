/** Shows the frames that the server draws: the map's layers, all that surrounds them, and where the camera looks. */

import { Camera } from "/static/screen/camera.js";
import { keepingFocus } from "/static/screen/focus.js";
import { morph } from "/static/screen/morph.js";
import { showTips } from "/static/screen/tips.js";
import { find } from "/static/web/lobby.js";

/**
 * @typedef {object} Frame
 * @property {Record<string, string>} overlay
 * @property {string} chrome
 * @property {string} band
 * @property {[string, number[][]][]} motions
 * @property {object} ui
 * @property {number} heard
 */

const stage = () => find("#stage", HTMLElement).getBoundingClientRect();
const panel = () => document.querySelector(".side > .panel:not(.calm)")?.id;

/** @param {string} message  Empty when all is well. */
export function complain(message) {
  const line = find("#offline", HTMLElement);
  line.textContent = message;
  line.hidden = !message;
}

export class Display {
  /**
   * @param {{box: number[], home: number[] | null}} table
   * @param {{pose?: import("/static/screen/camera.js").Pose | null}} [kept]  From before the page was reloaded.
   */
  constructor(table, kept = {}) {
    this.home = table.home;
    this.kept = kept;
    this.camera = new Camera(find("#map", HTMLElement), find("#camera", SVGGElement), table.box, stage);
    /** @type {Record<string, string> | null} */
    this.overlay = null;
    this.focus = "";
    this.target = ""; // The selector of the control that the guide points at.
    showTips(find("#tip", HTMLElement));
    addEventListener("click", ({ target }) => {
      if (!(target instanceof Element && target.closest("#lesson-click"))) return;
      document.querySelector("[data-coached]")?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    });
  }

  /**
   * @param {Frame} frame
   * @param {object} [how]
   * @param {boolean} [how.pointed]  It answers a click on the map, which must not then slide from under the pointer.
   * @param {boolean} [how.typing]  The reader has changed a number again since.
   * @param {() => void} [how.more]  Fills in the page's own parts, before the camera looks at the room that is left.
   */
  show(frame, { pointed = false, typing = false, more } = {}) {
    const [first, opened, room] = [!this.overlay, panel(), stage().height];
    keepingFocus(() => {
      for (const [layer, markup] of Object.entries(frame.overlay)) {
        if (markup !== this.overlay?.[layer]) morph(find(`#${layer}`, SVGGElement), markup, false);
      }
      morph(find("#chrome", HTMLElement), frame.chrome, typing);
      if (!document.querySelector("#band dialog[open]")) morph(find("#band", HTMLElement), frame.band, false);
      more?.();
    });
    this.overlay = frame.overlay;
    if (panel() && panel() !== opened) document.body.classList.remove("folded");
    document.querySelector("[data-keep-in-view]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (first) this.kept.pose ? this.camera.go(this.kept.pose) : this.camera.start("pose" in this.kept ? null : this.home);
    this.aim(pointed, room);
    this.point();
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) frame.motions.forEach(glide);
    document.body.classList.add("ready");
  }

  /** @param {boolean} pointed @param {number} room  The stage's height before. */
  aim(pointed, room) {
    const { camera } = this;
    const marked = document.querySelector("[data-focus]")?.getAttribute("data-focus") ?? "";
    if (marked && marked !== this.focus) camera.reveal(JSON.parse(marked), pointed);
    else if (marked && !camera.snug && stage().height < room) camera.reveal(JSON.parse(marked), true);
    else if (!marked && camera.strayed && !this.home) camera.obey("fit");
    else if (camera.snug ? stage().height !== room : !marked && stage().height > room) camera.fill();
    this.focus = marked;
  }

  /** Ring the control that the guide points at, and bring it into view once. */
  point() {
    for (const old of document.querySelectorAll("[data-coached]")) old.removeAttribute("data-coached");
    const selector = document.querySelector("#coach")?.getAttribute("data-target") ?? "";
    const control = selector ? document.querySelector(selector) : null;
    control?.setAttribute("data-coached", "");
    const fresh = control && selector !== this.target;
    this.target = control ? selector : "";
    if (!fresh) return;
    if (control.closest("#side")) document.body.classList.remove("folded");
    if (!control.closest("#map")) return control.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { left, top, width, height } = control.getBoundingClientRect();
    this.camera.reveal(this.camera.toBoard(left + width / 2, top + height / 2), false, true);
  }
}

/** @param {[string, number[][]]} motion */
function glide([id, offsets]) {
  const frames = offsets.map(([x, y]) => ({ translate: `${x}px ${y}px` }));
  document.getElementById(id)?.animate(frames, { duration: 350 + 70 * offsets.length, easing: "ease-in-out" });
}
