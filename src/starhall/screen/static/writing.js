/** Text that has been typed and not yet sent. It belongs to the reader, so no redraw may lose it. */

const BOXES = "form[data-do] input[type=text]";

/** @type {Map<string, string>} */
const unsent = new Map(); // It outlives its box, which a redraw may take away for a while.

/** @param {Element} box */
const nameOf = (box) => box.closest("form")?.id || (box.closest("form")?.dataset.do ?? "");

/** @param {ParentNode} within */
const boxesIn = (within) => /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(BOXES)]);

export const isWriting = () => Boolean(document.activeElement?.matches(BOXES));

/**
 * Each element on the way down to a text box, with that box's name.
 * @param {Element} root
 * @returns {[Node, string][]}
 */
export function holders(root) {
  return boxesIn(root).flatMap((box) => {
    const path = [];
    for (let node = box.parentElement; node && node !== root; node = node.parentElement) path.push(node);
    return path.map((node) => /** @type {[Node, string]} */ ([node, nameOf(box)]));
  });
}

/**
 * Change part of the page, and give its text boxes back their text, caret and focus.
 * @param {Element} target
 * @param {() => void} change
 */
export function keepingText(target, change) {
  const before = boxesIn(target);
  for (const box of before) unsent.set(nameOf(box), box.value);
  const active = before.find((box) => box === document.activeElement);
  const caret = active && { name: nameOf(active), from: active.selectionStart, to: active.selectionEnd };
  change();
  for (const box of boxesIn(target)) {
    const text = unsent.get(nameOf(box)) ?? "";
    if (box.value !== text) box.value = text;
    if (caret?.name !== nameOf(box) || box === document.activeElement) continue;
    box.focus({ preventScroll: true });
    box.setSelectionRange(caret.from, caret.to);
  }
}

/**
 * Empty a box whose text is being sent.
 * @param {HTMLInputElement} box
 * @returns {() => void} Puts the text back, before whatever has been typed since.
 */
export function takeText(box) {
  const [name, text] = [nameOf(box), box.value];
  box.value = "";
  return () => {
    const present = boxesIn(document).find((other) => nameOf(other) === name);
    const whole = `${text} ${present?.value ?? unsent.get(name) ?? ""}`.trim();
    if (present) present.value = whole;
    else unsent.set(name, whole);
  };
}
