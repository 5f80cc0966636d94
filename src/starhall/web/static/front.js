/** The front page: quick games, and the games that this browser can continue. */

import { forget, tables } from "/static/web/keyring.js";
import { createTable, find, foundTable, proceed } from "/static/web/lobby.js";
import { showTimes } from "/static/web/times.js";

/**
 * @typedef {object} Summary
 * @property {string} name
 * @property {string} progress
 * @property {string | null} seat
 * @property {{seat: string, name: string, unclaimed: boolean, resigned: boolean}[]} seats
 * @property {string[]} waiting
 * @property {{winners: string[]} | null} result
 * @property {{held: object | null, rollback: {agreed: boolean | null} | null, own: Own | null}} desk
 * @typedef {{in_care: boolean, deadline: {due: number} | null}} Own
 */

const section = find("#continue", HTMLElement);
const list = find("ul", HTMLElement, section);
const finished = find("#finished", HTMLElement);
const dialog = find("dialog", HTMLDialogElement);
const [UNHURRIED, IDLE, FINISHED] = [1e12, 2e12, 3e12]; // Later than any deadline.
const names = new Intl.ListFormat("en");
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

for (const card of document.querySelectorAll(".game")) {
  const { quick: game = "", players } = find("[data-quick]", HTMLButtonElement, card).dataset;
  const main = find("button.primary", HTMLButtonElement, card);
  for (const button of card.querySelectorAll("[data-bot]")) {
    const seats = ["human", ...Array(Number(players) - 1).fill(button.getAttribute("data-bot"))];
    button.addEventListener("click", () => main.disabled || proceed(card, () => createTable({ game, seats })));
  }
  card.querySelector("[data-learn]")?.addEventListener("click", () => main.disabled || proceed(card, () => foundTable(`/learn/${game}`, {})));
}

/** @param {string} id */
function copyOf(id) {
  return find("*", HTMLElement, document.importNode(find(`#${id}`, HTMLTemplateElement).content, true));
}

/**
 * Each seat asks for itself, since only it may know that it is waited for.
 * @param {import("/static/web/keyring.js").Keys} keys
 * @returns {Promise<Summary[]>}
 */
function summaries(keys) {
  const tokens = Object.values(keys.seats);
  return Promise.all(
    (tokens.length ? tokens : [null]).map(async (token) => {
      const response = await fetch(`/api/tables/${keys.id}`, { headers: token ? { Authorization: `Bearer ${token}` } : {} });
      if (!response.ok) throw new Error(response.status < 500 && response.status !== 429 ? "No longer on this server, or its link was replaced" : "Cannot be opened");
      return response.json();
    }),
  );
}

/**
 * @param {Summary[]} seen
 * @param {Summary | undefined} due
 */
function status(seen, due) {
  const [{ seats, waiting, result }] = seen;
  /** @param {(string | null)[]} some */
  const named = (some) => names.format(seats.filter(({ seat }) => some.includes(seat)).map(({ name }) => name));
  if (result) return result.winners.length ? `Finished: won by ${named(result.winners)}` : "Finished";
  if (seen.some(({ desk }) => desk.own?.in_care)) return "The computer is playing for you";
  if (seen.some(({ desk }) => desk.rollback?.agreed === false)) return "A rollback awaits your word";
  if (due) return seen.length > 1 ? `Your move, ${named([due.seat])}` : "Your move";
  return waiting.length ? `Waiting for ${named(waiting)}` : "In play";
}

/**
 * @param {HTMLElement} row
 * @param {import("/static/web/keyring.js").Keys} keys
 * @param {Summary[]} seen
 * @returns {number} Its place in the list: by deadline if it waits for the reader.
 */
function describe(row, keys, seen) {
  const due = seen.find(({ seat, seats, waiting }) =>
    seats.some((sitter) => sitter.seat === seat && waiting.includes(seat) && !sitter.resigned),
  );
  const { name, progress, seat, seats, result, desk } = due ?? seen[0];
  const wanted = Boolean(due) || seen.some(({ desk }) => desk.own?.in_care || desk.rollback?.agreed === false);
  const deadline = due && !desk.held ? desk.own?.deadline?.due : null;
  if (deadline) find("[data-due]", HTMLElement, row).innerHTML = `Due <time data-left data-at="${Number(deadline)}"></time>`;
  find("h3", HTMLElement, row).textContent = name;
  const chip = find("[data-status]", HTMLElement, row);
  chip.textContent = status(seen, due);
  chip.classList.toggle("gold", wanted);
  for (const sitter of seats) {
    const who = copyOf(`who-${sitter.seat}`);
    who.append(seen.length === 1 && sitter.seat === seat ? `${sitter.name} (you)` : sitter.name);
    find(".players", HTMLElement, row).append(who);
  }
  if (progress && !result) find("[data-opened]", HTMLElement, row).prepend(`${progress} · `);
  const play = find("[data-play]", HTMLAnchorElement, row);
  play.href = seat ? `/play/${keys.seats[seat]}` : `/watch/${keys.id}`;
  play.textContent = result ? "See the result" : seat ? "Continue" : "Watch";
  play.classList.toggle("primary", wanted);
  if (keys.host) find("[data-host]", HTMLAnchorElement, row).href = `/host/${keys.host}`;
  return result ? FINISHED : wanted ? (deadline ?? UNHURRIED) : IDLE;
}

/** @param {import("/static/web/keyring.js").Keys} keys */
async function rowFor(keys) {
  const row = copyOf("table-row");
  find("[data-opened]", HTMLElement, row).textContent = `Last opened ${dates.format(keys.opened)}`;
  find("[data-forget]", HTMLElement, row).addEventListener("click", () => {
    dialog.returnValue = "";
    dialog.onclose = () => {
      if (dialog.returnValue !== "forget") return;
      forget(keys.id);
      row.remove();
      hideEmpty();
    };
    dialog.showModal();
  });
  try {
    return { row, rank: describe(row, keys, await summaries(keys)) };
  } catch (error) {
    find("h3", HTMLElement, row).textContent = "A game";
    const answered = error instanceof Error && !(error instanceof TypeError);
    find("[data-status]", HTMLElement, row).textContent = answered ? error.message : "The server does not answer";
  }
  return { row, rank: IDLE };
}

function hideEmpty() {
  section.hidden = !section.querySelector("li");
  finished.hidden = !finished.querySelector("li");
}

async function listTables() {
  const rows = (await Promise.all(tables().map(rowFor))).sort((a, b) => a.rank - b.rank);
  list.replaceChildren(...rows.filter(({ rank }) => rank < FINISHED).map(({ row }) => row));
  find("ul", HTMLElement, finished).replaceChildren(...rows.filter(({ rank }) => rank === FINISHED).map(({ row }) => row));
  hideEmpty();
  showTimes();
}

listTables();
addEventListener("pageshow", (event) => event.persisted && listTables());
document.addEventListener("visibilitychange", () => !document.hidden && listTables());
