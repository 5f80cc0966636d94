/** The page that a mail's link opens, to confirm an address or to unsubscribe. */

import { find, post, proceed } from "/static/web/lobby.js";

const form = find("form", HTMLFormElement);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  proceed(form, async () => {
    await post(location.pathname, {});
    find(".actions", HTMLElement, form).hidden = true;
    find("[role=status]", HTMLElement, form).hidden = false;
    return null;
  });
});
