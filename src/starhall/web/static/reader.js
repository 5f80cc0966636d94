/** Opens links and forms marked `data-reader` in a dialog over the table, which stays as it is. */

import { find } from "/static/web/lobby.js";

/** @param {ParentNode} within @returns {boolean} Whether anything was marked as found. */
export function showFound(within) {
  const found = within.querySelector(".found");
  if (!(found instanceof HTMLElement)) return false;
  found.scrollIntoView({ block: found.matches("h1, h2, h3") ? "start" : "center" });
  found.focus({ preventScroll: true });
  return true;
}

/** @param {Record<string, string>} headers @param {(message: string) => void} complain */
export function offerReader(headers, complain) {
  const dialog = find("#reader", HTMLDialogElement);
  const pane = find("div", HTMLElement, dialog);
  let asked = 0;

  /** @param {string} url */
  async function open(url) {
    const mine = ++asked;
    const page = await fetch(url, { headers }).then((response) => response.text(), () => "");
    const article = new DOMParser().parseFromString(page, "text/html").querySelector("article");
    if (mine !== asked) return;
    if (!article) return complain("That could not be opened. Try again.");
    pane.replaceChildren(article);
    dialog.ariaLabel = article.ariaLabel;
    dialog.showModal();
    pane.scrollTo(0, 0);
    if (!showFound(pane)) pane.focus();
  }

  addEventListener("click", (event) => {
    if (event.target === dialog) return dialog.close();
    const link = event.target instanceof Element && event.target.closest("a[data-reader], #reader a[href^='#']");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    const heading = link.hash && pane.querySelector(link.hash);
    if (!(heading instanceof HTMLElement)) return open(link.href);
    heading.tabIndex = -1;
    heading.scrollIntoView();
    heading.focus({ preventScroll: true });
  }, true);
  dialog.addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement && event.target.matches("[data-reader]"))) return;
    event.preventDefault();
    open(`${event.target.action}?${new URLSearchParams({ q: String(new FormData(event.target).get("q")) })}`);
  });
}
