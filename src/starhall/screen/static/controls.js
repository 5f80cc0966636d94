/**
 * Turns what the reader does into the gestures that `data-do` attributes describe.
 *
 * - A number input, as in a stepper, adds its number as `value` whenever that changes.
 * - A `<select>` adds the chosen option's `value`, as text. After the redraw it shows the option drawn `selected`.
 * - A `<form>` with a text input adds the text as `value` on submit, unless it is blank, and is then emptied.
 *   The text comes back if it is refused. Unsent text is kept through redraws, under the form's id.
 * - A text input or `<textarea>` of its own adds its text as `value` when the reader leaves it, or presses Enter.
 * - A `<form>` with a `<textarea>` adds that text on submit, and keeps it. A file input in the form fills it.
 * - Anything else sends its gesture when clicked, or on the key that its `data-key` names.
 */

import { takeText } from "/static/screen/writing.js";

/**
 * @typedef {{kind: string, [field: string]: unknown}} Gesture
 * @typedef {object} Sending
 * @property {() => Gesture | null} [again]  Reads the same control afresh.
 * @property {() => void} [refused]  Called if the gesture did not count.
 */

/**
 * @param {Element} element
 * @returns {Gesture}
 */
const gestureOf = (element) => JSON.parse(element.getAttribute("data-do") ?? "");

/** @param {HTMLInputElement} input @param {number} value */
const legal = (input, value) => Math.max(0, Math.min(Number(input.max), Math.round(value) || 0));

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement}
 */
const isAmount = (target) => target instanceof HTMLInputElement && target.matches("[type=number][data-do]");

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement | HTMLTextAreaElement}
 */
const isText = (target) => target instanceof Element && target.matches("input[type=text][data-do], textarea[data-do]");

/** @param {HTMLInputElement} chooser */
async function loadFile(chooser) {
  const [file, area] = [chooser.files?.[0], chooser.form?.querySelector("textarea")];
  if (file && area) area.value = await file.slice(0, LARGEST_FILE).text();
  chooser.value = "";
}

const LARGEST_FILE = 2 ** 19; // Bytes. More than the server takes, so a longer file is refused and never cut short.
const DOUBLE_TAP = 350; // Milliseconds.

/**
 * @param {import("/static/screen/camera.js").Camera} camera
 * @param {(gesture: Gesture, sending?: Sending) => void} send
 */
export function listen(camera, send) {
  /** @param {HTMLInputElement} input @param {number} value */
  const setAmount = (input, value) => {
    input.classList.remove("typing");
    input.valueAsNumber = legal(input, value);
    send({ ...gestureOf(input), value: input.valueAsNumber });
  };

  /** @type {{control: Element | null, at: number}} */
  let last = { control: null, at: 0 };
  let touched = false;
  addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));

  addEventListener("click", (event) => {
    if (!(event.target instanceof Element)) return;
    const control = event.target.closest("[data-step], [data-camera], [data-fold], [data-do]:not(input, select, textarea, form), #map");
    if (!control) return;
    // Not every browser counts the taps of a double tap.
    const repeated = event.detail > 1 || (touched && control === last.control && event.timeStamp - last.at < DOUBLE_TAP);
    last = { control, at: event.timeStamp };
    const input = control.parentElement?.querySelector("input");
    if (control.hasAttribute("data-step") && input) {
      setAmount(input, input.valueAsNumber + Number(control.getAttribute("data-step")));
    } else if (control.hasAttribute("data-camera")) {
      camera.obey(control.getAttribute("data-camera") ?? "");
    } else if (control.hasAttribute("data-fold")) {
      document.body.classList.toggle("folded");
      if (camera.snug) camera.fill();
    } else if (repeated) {
      // A double click counts once, even if the page was redrawn between its halves.
    } else if (control.id === "map") {
      const [x, y] = camera.toBoard(event.clientX, event.clientY);
      send({ kind: "point", x, y });
    } else {
      const again = () => (control.isConnected && control.matches("[data-do]:not(:disabled)") ? gestureOf(control) : null);
      send(gestureOf(control), { again });
    }
  });

  addEventListener("focusin", ({ target }) => isAmount(target) && target.select());
  addEventListener("input", ({ target }) => {
    if (isText(target)) target.classList.add("typing");
    if (!isAmount(target)) return;
    target.classList.add("typing");
    send({ ...gestureOf(target), value: legal(target, target.valueAsNumber) });
  });
  addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.dataset.do) send({ ...gestureOf(target), value: target.value });
    if (target instanceof HTMLInputElement && target.type === "file") loadFile(target);
    if (isText(target)) {
      target.classList.remove("typing");
      send({ ...gestureOf(target), value: target.value });
    }
    if (!isAmount(target)) return;
    target.classList.remove("typing");
    target.valueAsNumber = legal(target, target.valueAsNumber);
  });

  addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement && form.dataset.do)) return;
    event.preventDefault();
    const area = form.querySelector("textarea");
    if (area) return send({ ...gestureOf(form), value: area.value });
    const box = form.querySelector("input");
    if (box?.value.trim()) send({ ...gestureOf(form), value: box.value }, { refused: takeText(box) });
  });

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof Element && target.matches("input, select, textarea")) return;
    if (target instanceof SVGElement && target.dataset.do && (key === "Enter" || key === " ")) return send(gestureOf(target));
    if (!document.body.classList.contains("ready") || document.querySelector("dialog[open]")) return;
    const layer = [...document.querySelectorAll(".veil")].at(-1) ?? document;
    const selector = key === "Escape" ? "[data-escape]" : `[data-key="${CSS.escape(key.toLowerCase())}"]:enabled`;
    const control = layer.querySelector(selector) ?? document.querySelector(`#bar:not([inert]) ${selector}`);
    if (control) send(gestureOf(control));
  });
}
