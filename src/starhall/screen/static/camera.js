/** Pan and zoom, by mouse, wheel, touch and keys. */

const CLOSEST = 2.6;
const COMFORTABLE = 0.64; // Names can be read, and stars hit with a finger.
const FAR = 0.42; // Small print is left out.
const NEAR = 0.86; // The finest print can be read, and any hex hit with a finger.
const ROOMY = 1.35; // As close as the camera comes by itself.
const STRETCH = 1.8; // How far the picture of the board is stretched before it is painted again.
const SETTLE = 120; // Milliseconds.
const DRAG = 6; // Pixels that a press may wander and still be a click.
const NUDGE = 80; // Pixels to a press of an arrow key.
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @typedef {{x: number, y: number, zoom: number}} Pose  A board point p shows at p * zoom + (x, y). */

export class Camera {
  /**
   * @param {HTMLElement} map
   * @param {SVGGElement} layer
   * @param {number[]} box  The board's left, top, width and height.
   * @param {() => DOMRect} stage  The part of the window that no panel covers.
   */
  constructor(map, layer, box, stage) {
    this.layer = layer;
    this.dolly = /** @type {SVGSVGElement} */ (layer.parentNode);
    this.painted = Infinity; // The zoom at which the board was last painted.
    this.settling = 0;
    this.box = box;
    this.stage = stage;
    /** @type {Pose} */
    this.pose = { x: 0, y: 0, zoom: 1 };
    /** @type {Map<number, {x: number, y: number}>} */
    this.pointers = new Map();
    this.wandered = 0;
    this.flight = 0;
    this.snug = false; // Whether it shows the whole board, and so should go on doing that as the stage changes.
    this.strayed = false; // Whether it left the whole board only to reveal a point, and has not been moved since.

    map.addEventListener("pointerdown", (event) => {
      if (!this.pointers.size) this.wandered = 0;
      this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    addEventListener("pointermove", (event) => this.drag(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
    map.addEventListener("click", (event) => this.wandered > DRAG && event.detail && event.stopPropagation(), true);
    map.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
        this.go(this.zoomed(Math.exp(-pixels / 600), event.clientX, event.clientY));
      },
      { passive: false },
    );
    map.addEventListener("keydown", (event) => {
      const [[dx, dy], zoom] = [ARROWS[event.key] ?? [], { "+": "in", "=": "in", "-": "out" }[event.key]];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (zoom) this.obey(zoom);
      else if (event.key in ARROWS) this.go({ ...this.pose, x: this.pose.x + dx * NUDGE, y: this.pose.y + dy * NUDGE });
    });
    addEventListener("resize", () => (this.snug ? this.set(this.whole()) : this.go(this.pose)));
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const from = this.pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.pointers.set(event.pointerId, to);
    this.wandered += Math.hypot(to.x - from.x, to.y - from.y);
    if (this.wandered <= DRAG) return;
    let pose = this.pose;
    if (other) {
      const spread = Math.hypot(to.x - other.x, to.y - other.y) / Math.hypot(from.x - other.x, from.y - other.y);
      if (spread > 0 && Number.isFinite(spread)) pose = this.zoomed(spread, (from.x + other.x) / 2, (from.y + other.y) / 2);
    }
    const share = other ? 2 : 1;
    this.go({ x: pose.x + (to.x - from.x) / share, y: pose.y + (to.y - from.y) / share, zoom: pose.zoom });
  }

  /** The zoom at which the whole board just fits. */
  get widest() {
    const { width, height } = this.stage();
    return Math.min(width / this.box[2], height / this.box[3]);
  }

  /**
   * @param {number} factor
   * @param {number} x  The point of the window that stays put.
   * @param {number} y
   * @returns {Pose}
   */
  zoomed(factor, x, y) {
    const zoom = Math.min(CLOSEST, Math.max(Math.min(this.widest, this.pose.zoom), this.pose.zoom * factor));
    const [px, py] = this.toBoard(x, y);
    return { x: x - px * zoom, y: y - py * zoom, zoom };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  toBoard(x, y) {
    return [(x - this.pose.x) / this.pose.zoom, (y - this.pose.y) / this.pose.zoom];
  }

  /**
   * The pose with a board point as near the middle as the board's edges allow.
   * @param {number} px
   * @param {number} py
   * @param {number} zoom
   * @returns {Pose}
   */
  centredOn(px, py, zoom) {
    const { left, top, width, height } = this.stage();
    return this.within({ x: left + width / 2 - px * zoom, y: top + height / 2 - py * zoom, zoom }, 0.04);
  }

  /**
   * @param {Pose} pose
   * @param {number} slack  How much of the stage may lie beyond the board's edge.
   * @returns {Pose}
   */
  within({ x, y, zoom }, slack) {
    const stage = this.stage();
    /** @type {(at: number, start: number, room: number, from: number, size: number) => number} */
    const held = (at, start, room, from, size) => {
      const ends = [start + room * slack - from * zoom, start + room * (1 - slack) - (from + size) * zoom];
      return Math.min(Math.max(at, Math.min(...ends)), Math.max(...ends));
    };
    const [left, top, width, height] = this.box;
    return { x: held(x, stage.left, stage.width, left, width), y: held(y, stage.top, stage.height, top, height), zoom };
  }

  /** @param {Pose} pose */
  go(pose) {
    cancelAnimationFrame(this.flight);
    this.snug = this.strayed = false;
    this.set(this.within(pose, pose.zoom > this.widest * 1.4 ? 0.4 : 0.9));
  }

  /**
   * The browser slides and stretches its picture of the board, which takes no painting. It is painted afresh only
   * when the zoom has settled or has come a long way.
   * @param {Pose} pose
   */
  set(pose) {
    this.pose = pose;
    clearTimeout(this.settling);
    const stretch = pose.zoom / this.painted;
    if (stretch > STRETCH || stretch < 1 / STRETCH) return this.paint();
    if (stretch !== 1) this.settling = setTimeout(() => this.paint(), SETTLE);
    this.layer.classList.toggle("snug", this.snug);
    const [left, top] = this.box;
    this.dolly.style.transform = `translate(${pose.x + left * pose.zoom}px, ${pose.y + top * pose.zoom}px) scale(${stretch})`;
  }

  paint() {
    const zoom = (this.painted = this.pose.zoom);
    // Labels and counters shrink more slowly than the board does.
    this.layer.style.setProperty("--boost", String(Math.min(1.7, Math.max(1, (1 / zoom) ** 0.6))));
    this.layer.classList.toggle("far", zoom < FAR);
    this.layer.classList.toggle("near", zoom >= NEAR);
    const [left, top, width, height] = this.box;
    Object.assign(this.dolly.style, { width: `${width * zoom}px`, height: `${height * zoom}px` });
    this.layer.setAttribute("transform", `scale(${zoom}) translate(${-left} ${-top})`);
    this.set(this.pose);
  }

  /** @param {Pose} pose  To be shown sharp at once. */
  cut(pose) {
    this.set(pose);
    this.paint();
  }

  /** @param {Pose} to */
  fly(to) {
    cancelAnimationFrame(this.flight);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.cut(to);
    const [from, began] = [this.pose, performance.now()];
    const frame = () => {
      const left = (1 - Math.min(1, (performance.now() - began) / 320)) ** 3;
      const mix = (/** @type {keyof Pose} */ key) => to[key] + (from[key] - to[key]) * left;
      this.set({ x: mix("x"), y: mix("y"), zoom: mix("zoom") });
      if (left > 0) this.flight = requestAnimationFrame(frame);
    };
    frame();
  }

  /** @param {number[] | null} home  A board point and perhaps a radius to show, or null for the whole board. */
  start(home) {
    this.snug = !home;
    if (!home) return this.set(this.whole());
    this.set(this.centredOn(home[0], home[1], home[2] ? this.framing(home[2]) : Math.max(COMFORTABLE, this.widest * 1.6)));
  }

  /** @param {number} radius  The zoom at which this much of the board shows all round a point. */
  framing(radius) {
    const { width, height } = this.stage();
    return Math.min(ROOMY, Math.max(COMFORTABLE, Math.min(width, height) / (2 * radius)));
  }

  whole() {
    const [left, top, width, height] = this.box;
    return this.centredOn(left + width / 2, top + height / 2, this.widest);
  }

  /** @param {string} command  "in", "out" or "fit". */
  obey(command) {
    const { left, top, width, height } = this.stage();
    this.snug = command === "fit";
    this.strayed = false;
    this.fly(command === "fit" ? this.whole() : this.zoomed(command === "in" ? 1.45 : 1 / 1.45, left + width / 2, top + height / 2));
  }

  /** Use the room that a closing panel has left. */
  fill() {
    this.fly(this.snug ? this.whole() : this.within(this.pose, 0.04));
  }

  /**
   * Bring a board point well into view, and with a radius all that lies within it.
   * @param {number[]} point
   * @param {boolean} onlyIfHidden
   * @param {boolean} [afresh]  In place of any flight that is under way.
   */
  reveal([px, py, radius], onlyIfHidden, afresh = false) {
    if (afresh) cancelAnimationFrame(this.flight);
    if (this.snug && this.widest >= FAR && !radius) return this.fill();
    this.strayed ||= this.snug;
    this.snug = false;
    this.layer.classList.remove("snug");
    const { left, top, right, bottom } = this.stage();
    const { zoom } = this.pose;
    const [x, y] = [px * zoom + this.pose.x, py * zoom + this.pose.y];
    const margin = radius ? radius * zoom : onlyIfHidden ? 0 : Math.min(right - left, bottom - top) * 0.16;
    const framed = radius ? Math.min(this.framing(radius), Math.max(zoom, NEAR)) : zoom < FAR ? COMFORTABLE : zoom;
    if (framed > zoom || x < left + margin || x > right - margin || y < top + margin || y > bottom - margin) {
      this.fly(this.centredOn(px, py, framed));
    }
  }
}
