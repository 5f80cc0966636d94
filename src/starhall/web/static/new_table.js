/** The form for a new table. */

import { createTable, find, proceed } from "/static/web/lobby.js";

const form = find("form", HTMLFormElement);
const places = [...form.querySelectorAll(".place")];
const options = [...form.querySelectorAll("fieldset")];

const players = () => String(new FormData(form).get("players"));
const placesInUse = () => places.slice(0, Number(players()));

/** @param {Element} option */
const fieldOf = (option) => /** @type {HTMLInputElement | HTMLSelectElement} */ (option.querySelector("input, select"));

/** @param {Element} option */
const isNone = (option) => Boolean(option.querySelector("[data-none]:checked"));

/** What is out of use is disabled too, so that a slip in it cannot hold up the form unseen. */
function showWhatApplies() {
  const used = placesInUse();
  for (const place of places) place.toggleAttribute("hidden", !used.includes(place));
  for (const part of form.querySelectorAll("[data-players]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-players")?.split(" ").includes(players()));
  }
  for (const option of options) fieldOf(option).disabled = Boolean(option.hidden) || isNone(option);
}

/** @param {Element} option */
function valueOf(option) {
  const field = fieldOf(option);
  if (isNone(option)) return null;
  if (field instanceof HTMLSelectElement) return JSON.parse(field.value);
  return field.type === "checkbox" ? field.checked : field.type === "number" ? field.valueAsNumber : field.value;
}

form.addEventListener("change", showWhatApplies);
addEventListener("pageshow", showWhatApplies); // By then the browser has put back what was typed before.
showWhatApplies();

form.addEventListener("submit", (event) => {
  event.preventDefault();
  proceed(form, () =>
    createTable({
      game: form.dataset.game ?? "",
      seats: placesInUse().map((place) => find("select", HTMLSelectElement, place).value),
      names: placesInUse().map((place) => find("input", HTMLInputElement, place).value),
      options: Object.fromEntries(options.filter((option) => !option.hidden).map((option) => [option.dataset.option, valueOf(option)])),
      shuffle: new FormData(form).has("shuffle"),
    }),
  );
});
