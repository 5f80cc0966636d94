/** An owner's component files, on the form for a new table. The server checks them as soon as they are chosen. */

import { find, post } from "/static/web/lobby.js";

/** @typedef {{verdict: string, faults: string[], changes?: string[], notes?: string[]}} Findings */

const section = document.querySelector("#own-components");

/** @type {Promise<Record<string, string> | null>} The chosen files' text by name, or null if they have errors. */
let chosen = Promise.resolve({});

/** What a new table is to be made with. Files with errors hold up the form. */
export async function ownComponents() {
  const texts = await chosen;
  if (texts) return texts;
  section?.setAttribute("open", "");
  find("#own-components .findings", HTMLElement).focus();
  throw new Error("Your component files have errors. Correct them and choose them again, or use the defaults.");
}

/** @param {string} name */
const part = (name) => find(`#own-components [data-part=${name}]`, HTMLElement);

/**
 * @param {File[]} files
 * @param {Findings} findings
 */
function show(files, { verdict, faults, changes = [], notes = [] }) {
  part("names").textContent = `Chosen: ${files.map((file) => file.name).join(", ")}.`;
  part("verdict").textContent = verdict;
  for (const [name, lines] of Object.entries({ faults, changes: faults.length ? [] : changes, notes })) {
    part(name).replaceChildren(...lines.map((line) => Object.assign(document.createElement("li"), { textContent: line })));
  }
  part("state").textContent = faults.length ? "Errors" : "In use";
  part("state").className = faults.length ? "chip bad" : "chip gold";
  part("state").hidden = part("chosen").hidden = !files.length;
}

/**
 * @param {File[]} files
 * @param {DOMStringMap} about  The game, and the most characters that a file may hold.
 * @returns {Promise<[Record<string, string>, Findings]>}
 */
async function check(files, { game, largest }) {
  try {
    // Enough of a file to show that it is too large, however wide its characters are.
    const read = files.map(async (file) => [file.name, (await file.slice(0, 4 * Number(largest) + 4).text()).slice(0, Number(largest) + 1)]);
    const texts = Object.fromEntries(await Promise.all(read));
    if (Object.keys(texts).length < files.length) throw new Error("Two of them have the same name.");
    return [texts, files.length ? await post(`/new/${game}/components`, texts) : { verdict: "", faults: [] }];
  } catch (error) {
    return [{}, { verdict: "These files cannot be checked.", faults: [error instanceof Error ? error.message : String(error)] }];
  }
}

if (section instanceof HTMLElement) {
  const picker = find("[type=file]", HTMLInputElement, section);

  /** @param {File[]} files */
  const choose = (files) => {
    const latest = check(files, section.dataset).then(([texts, findings]) => {
      if (chosen === latest) show(files, findings);
      return findings.faults.length ? null : texts;
    });
    chosen = latest;
  };

  picker.addEventListener("change", () => {
    choose([...(picker.files ?? [])]);
    picker.value = ""; // Or the same files could not be chosen again, once corrected.
  });
  part("clear").addEventListener("click", () => {
    choose([]);
    picker.focus();
  });
}
