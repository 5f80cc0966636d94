/** Runs the `countdown` macro's bars. Time is counted from each drawing, so the browser's own date does not matter. */

const URGENT = 5; // Seconds.

let ticking = 0;

/** Call after each redraw, which brings fresh readings. Returns whether any countdown is on the page. */
export function runCountdowns() {
  clearInterval(ticking);
  const drawn = performance.now();
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const clocks = [...document.querySelectorAll(".countdown")].map((clock) => {
    const [left, total] = ["data-left", "data-total"].map((name) => Number(clock.getAttribute(name)));
    const bar = /** @type {HTMLElement} */ (clock.querySelector("i"));
    /** @param {number} seconds */
    const length = (seconds) => `${seconds / total} 1`;
    for (const running of bar.getAnimations()) running.cancel();
    if (!calm) bar.animate({ scale: [length(left), length(0)] }, { duration: left * 1000, fill: "forwards" });
    return () => {
      const seconds = Math.max(0, Math.ceil(left - (performance.now() - drawn) / 1000));
      /** @type {Element} */ (clock.querySelector("b")).textContent = String(seconds);
      clock.classList.toggle("urgent", seconds <= URGENT);
      bar.style.scale = length(seconds);
    };
  });
  const tick = () => clocks.forEach((update) => update());
  tick();
  if (clocks.length) ticking = setInterval(tick, 200);
  return clocks.length > 0;
}
