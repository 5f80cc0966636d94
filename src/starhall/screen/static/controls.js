/** Turns clicks, keys and steppers into the gestures that their `data-do` attributes describe. */

/** @typedef {{kind: string, [field: string]: unknown}} Gesture */

/**
 * @param {Element} element
 * @returns {Gesture}
 */
const gestureOf = (element) => JSON.parse(element.getAttribute("data-do") ?? "");

/** @param {HTMLInputElement} input @param {number} value */
const legal = (input, value) => Math.max(0, Math.min(Number(input.max), Math.round(value) || 0));

const DOUBLE_TAP = 350; // Milliseconds.

/**
 * @param {import("/static/screen/camera.js").Camera} camera
 * @param {(gesture: Gesture, again?: () => Gesture | null) => void} send  `again` reads the same control afresh.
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
    const control = event.target.closest("[data-step], [data-camera], [data-fold], [data-do]:not(input), #map");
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
    } else if (repeated) {
      // A double click counts once, even if the page was redrawn between its halves.
    } else if (control.id === "map") {
      const [x, y] = camera.toBoard(event.clientX, event.clientY);
      send({ kind: "point", x, y });
    } else {
      send(gestureOf(control), () => (control.isConnected && control.matches("[data-do]:not(:disabled)") ? gestureOf(control) : null));
    }
  });

  addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && target.select());
  addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    target.classList.add("typing");
    send({ ...gestureOf(target), value: legal(target, target.valueAsNumber) });
  });
  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    target.classList.remove("typing");
    target.valueAsNumber = legal(target, target.valueAsNumber);
  });

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || target instanceof HTMLInputElement) return;
    if (target instanceof SVGElement && target.dataset.do && (key === "Enter" || key === " ")) return send(gestureOf(target));
    if (!document.body.classList.contains("ready")) return;
    const layer = [...document.querySelectorAll(".veil")].at(-1) ?? document;
    const selector = key === "Escape" ? "[data-escape]" : `[data-key="${CSS.escape(key.toLowerCase())}"]:enabled`;
    const control = layer.querySelector(selector);
    if (control) send(gestureOf(control));
  });
}
