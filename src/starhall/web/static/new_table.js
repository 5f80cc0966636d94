/** The form for a new table. */

import { createTable, find, proceed } from "/static/web/lobby.js";

const form = find("form", HTMLFormElement);
const places = [...form.querySelectorAll(".place")];

function placesInUse() {
  return places.slice(0, Number(new FormData(form).get("players")));
}

function showPlaces() {
  const used = placesInUse();
  for (const place of places) place.toggleAttribute("hidden", !used.includes(place));
}

/** An empty field is left out, and takes its default. */
function options() {
  /** @type {Record<string, unknown>} */
  const chosen = {};
  for (const field of form.querySelectorAll("[data-option]")) {
    const name = field.getAttribute("data-option") ?? "";
    if (field instanceof HTMLSelectElement) chosen[name] = JSON.parse(field.value);
    if (field instanceof HTMLInputElement && field.value) chosen[name] = field.type === "checkbox" ? field.checked : field.value;
  }
  return chosen;
}

form.addEventListener("change", showPlaces);
addEventListener("pageshow", showPlaces); // By then the browser has put back what was typed before.

form.addEventListener("submit", (event) => {
  event.preventDefault();
  proceed(form, () =>
    createTable({
      game: form.dataset.game ?? "",
      seats: placesInUse().map((place) => find("select", HTMLSelectElement, place).value),
      names: placesInUse().map((place) => find("input", HTMLInputElement, place).value),
      options: options(),
      shuffle: new FormData(form).has("shuffle"),
    }),
  );
});
