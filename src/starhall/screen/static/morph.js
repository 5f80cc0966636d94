/** Bring part of the page up to date in place, so that focus, scrolling and running animations survive. */

import { holders, keepingText } from "/static/screen/writing.js";

/** @type {Map<Node, string>} */
let holding = new Map();

/**
 * @param {Element} target
 * @param {string} markup  Its new content.
 * @param {boolean} keepTyping  Leave steppers and selects alone: the reader has changed them again since.
 */
export function morph(target, markup, keepTyping) {
  const fresh = /** @type {Element} */ (target.cloneNode(false));
  fresh.innerHTML = markup;
  holding = new Map([...holders(target), ...holders(fresh)]);
  keepingText(target, () => morphChildren(target, fresh));
  if (keepTyping) return;
  for (const input of [...target.querySelectorAll("input"), ...target.querySelectorAll("textarea")]) {
    if (input.matches("[data-do]:not(.typing)")) input.value = input.defaultValue;
  }
  for (const select of target.querySelectorAll("select")) {
    const drawn = Math.max(0, [...select.options].findIndex((option) => option.defaultSelected));
    if (select.selectedIndex !== drawn) select.selectedIndex = drawn;
  }
}

/**
 * A button is known by its first word too, so that it never turns into another under a click or the focus.
 * What holds a text box is known by that box, since a phone puts its keyboard away if the box is replaced.
 * @param {Node} node
 */
function keyOf(node) {
  const word = node instanceof HTMLButtonElement && !node.id ? (node.ariaLabel ?? node.textContent)?.match(/\p{L}+/u) : "";
  return `${node.nodeName}#${node instanceof Element ? node.id : ""} ${word} ${holding.get(node) ?? ""}`;
}

/**
 * @param {Element} target
 * @param {Element} fresh
 */
function morphChildren(target, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of target.childNodes) spare.get(keyOf(old))?.push(old) ?? spare.set(keyOf(old), [old]);
  const pairs = [...fresh.childNodes].map((node) => ({ node, old: spare.get(keyOf(node))?.shift() }));
  for (const unused of [...spare.values()].flat()) unused.remove();

  // Moving an element costs it its focus and its scroll position, so text is moved around elements.
  let next = target.firstChild;
  for (const { node, old } of pairs) {
    if (old instanceof Element) while (next && !(next instanceof Element)) next = next.nextSibling;
    const placed = old ?? node;
    if (placed === next) next = next.nextSibling;
    else target.insertBefore(placed, next);
    if (old instanceof Element && node instanceof Element) morphElement(old, node);
    else if (old && old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphElement(old, fresh) {
  if (old.isEqualNode(fresh) || old.hasAttribute("data-own")) return; // A script fills in the latter.
  // The reader folds and unfolds a section, and may be in the middle of typing a number.
  const readers = old.matches("input, textarea") ? "class" : old instanceof HTMLDetailsElement && old.id ? "open" : "";
  for (const name of old.getAttributeNames()) if (name !== readers && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (name !== readers && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}
