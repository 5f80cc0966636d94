/** The drawer at a table's page: talk, notes, the clock and notices. */

import { refill } from "/static/web/desk.js";
import { find } from "/static/web/lobby.js";

export class Drawer {
  /** @param {{id: string, seat: string | null}} table @param {Record<string, string>} headers */
  constructor(table, headers) {
    this.box = find("#drawer", HTMLElement);
    this.fetch = () => fetch(`/tables/${table.id}/drawer`, { headers });
    this.memory = `starhall.read.${table.id}.${table.seat}`;
    this.asked = 0;
    addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("[data-drawer]");
      if (button) this.open(button.getAttribute("data-drawer") ?? "");
    });
    this.box.addEventListener("keydown", (event) => {
      event.stopPropagation(); // Or a letter would press one of the game's buttons.
      if (event.key === "Escape") this.open("");
    });
    setInterval(() => this.box.dataset.open === "seat" && this.refresh(), 5000); // A notice's failure changes no version.
  }

  /** @param {string} tab  Empty to close it. */
  async open(tab) {
    this.box.dataset.open = tab;
    this.box.hidden = !tab;
    await this.refresh();
    if (tab) this.box.focus();
  }

  async refresh() {
    const asked = ++this.asked;
    const response = this.box.hidden ? null : await this.fetch().catch(() => null);
    const markup = response?.ok && (await response.text());
    if (markup && asked === this.asked) refill(find("#drawn", HTMLElement), markup);
    const said = this.box.querySelector("[data-remarks]")?.getAttribute("data-remarks");
    if (said && this.box.dataset.open === "talk") localStorage.setItem(this.memory, said);
    this.countUnread();
  }

  countUnread() {
    const button = document.querySelector("#strip [data-remarks]");
    if (!button) return;
    const unread = Number(button.getAttribute("data-remarks")) - Number(localStorage.getItem(this.memory));
    Object.assign(find(".count", HTMLElement, button), { textContent: String(unread), hidden: unread <= 0 });
  }
}
