/** Shows the `data-tip` of whatever the mouse rests on. All that a tip says is also in a panel. */

/** @param {HTMLElement} tip */
export function showTips(tip) {
  addEventListener("pointermove", ({ target, pointerType, buttons, clientX, clientY }) => {
    const resting = pointerType === "mouse" && !buttons && target instanceof Element;
    const text = resting ? target.closest("[data-tip]")?.getAttribute("data-tip") : null;
    tip.hidden = !text;
    if (!text) return;
    tip.textContent = text;
    tip.style.left = `${Math.min(clientX + 20, innerWidth - 310)}px`;
    tip.style.top = `${clientY + 24 + tip.offsetHeight < innerHeight ? clientY + 24 : clientY - 16 - tip.offsetHeight}px`;
  });
  for (const type of ["pointerdown", "wheel", "keydown"]) addEventListener(type, () => (tip.hidden = true));
}
