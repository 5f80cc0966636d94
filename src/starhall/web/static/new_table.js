/** The form for a new table. */

import { createTable, find, proceed } from "/static/web/lobby.js";
import { ownComponents } from "/static/web/own_components.js";

const form = find("form", HTMLFormElement);
const places = [...form.querySelectorAll(".place")];
const options = [...form.querySelectorAll("fieldset")];
const paceField = find("#pace select", HTMLSelectElement);

/** A clock is kept only among people at separate screens. */
const withFriends = () => placesInUse().some((place) => find("select", HTMLSelectElement, place).value === "open");
const pace = () => (withFriends() ? JSON.parse(paceField.value) : { kind: "unclocked" });

const players = () => String(new FormData(form).get("players"));
const placesInUse = () => places.slice(0, Number(players()));

/** @param {Element} option */
const fieldOf = (option) => /** @type {HTMLInputElement | HTMLSelectElement} */ (option.querySelector("[type=radio]:checked") ?? option.querySelector("input, select"));

/** @param {Element} option */
const isNone = (option) => Boolean(option.querySelector("[data-none]:checked"));

/** What is out of use is disabled too, so that a slip in it cannot hold up the form unseen. */
function showWhatApplies() {
  const used = placesInUse();
  for (const place of places) place.toggleAttribute("hidden", !used.includes(place));
  for (const part of form.querySelectorAll("[data-players]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-players")?.split(" ").includes(players()));
  }
  find("#pace", HTMLElement).hidden = !withFriends();
  for (const option of options) fieldOf(option).disabled = Boolean(option.hidden) || isNone(option);
  for (const option of options) offerWhatFits(option);
}

/** @param {Element} option  Values that this many cannot play are disabled, and give way to the first that they can. */
function offerWhatFits(option) {
  const values = /** @type {(HTMLInputElement | HTMLOptionElement)[]} */ ([...option.querySelectorAll("[data-fits]")]);
  for (const value of values) value.disabled = !value.dataset.fits?.split(" ").includes(players());
  const first = values.find((value) => !value.disabled);
  if (first && values.some((value) => value.disabled && value.matches(":checked"))) {
    Object.assign(first, first instanceof HTMLOptionElement ? { selected: true } : { checked: true });
  }
}

/** @param {Element} option */
function valueOf(option) {
  const field = fieldOf(option);
  if (isNone(option)) return null;
  if (field instanceof HTMLSelectElement || field.type === "radio") return JSON.parse(field.value);
  return field.type === "checkbox" ? field.checked : field.type === "number" ? field.valueAsNumber : field.value;
}

// The browser cannot point at a slip that is folded away.
for (const fold of form.querySelectorAll("details")) fold.addEventListener("invalid", () => (fold.open = true), true);

paceField.addEventListener("change", () => {
  for (const option of options) {
    const byPace = JSON.parse(option.dataset.byPace ?? "{}");
    const field = fieldOf(option);
    if (!Object.keys(byPace).length || !(field instanceof HTMLSelectElement)) continue;
    const usual = [...field.options].find((value) => value.defaultSelected)?.value ?? field.value;
    field.value = pace().kind in byPace ? JSON.stringify(byPace[pace().kind]) : usual;
  }
});
form.addEventListener("change", showWhatApplies);
addEventListener("pageshow", showWhatApplies); // By then the browser has put back what was typed before.
showWhatApplies();

form.addEventListener("submit", (event) => {
  event.preventDefault();
  proceed(form, async () =>
    createTable({
      game: form.dataset.game ?? "",
      seats: placesInUse().map((place) => find("select", HTMLSelectElement, place).value),
      names: placesInUse().map((place) => find("input", HTMLInputElement, place).value),
      options: Object.fromEntries(options.filter((option) => !option.hidden).map((option) => [option.dataset.option, valueOf(option)])),
      shuffle: new FormData(form).has("shuffle"),
      advisor: new FormData(form).has("advisor"),
      pace: pace(),
      components: await ownComponents(),
    }),
  );
});
