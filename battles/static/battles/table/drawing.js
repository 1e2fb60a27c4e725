// Draws the site's regions into the page, and over them what only this phone knows: its view and its unsent taps.

import { morph } from "../../titanledger/morph.js";

export const board = document.getElementById("board");
const all = (selector, within = board) => [...within.querySelectorAll(selector)];
const part = (id) => document.getElementById(id);
const visible = (element) => Boolean(element?.getClientRects().length);
const clamp = (value, most) => Math.max(0, Math.min(most, value));

export const hashes = () => all(".region").map(({ id, dataset }) => [id, dataset.hash]).filter(([, hash]) => hash);
export const openScreen = () => board.querySelector(`#${board.dataset.view} > .screen`);

export function drawRegions(regions) {
  for (const [id, { hash, html }] of Object.entries(regions)) {
    morph(part(id), html);
    part(id).dataset.hash = hash;
  }
}

// Runs `change`, and then sees that the keyboard has a place: at a new screen's question, or else near where it was.
export function keepingFocus(change) {
  const [focused, screen] = [document.activeElement, openScreen()];
  const ours = board.contains(focused);
  change();
  const now = openScreen();
  if (now && now !== screen) {
    (now.querySelector(".asks h3") ?? now.querySelector("h2"))?.focus({ preventScroll: true });
  } else if (ours && (!visible(focused) || focused.disabled)) {
    const heirs = all({ more: ".more a, .more button", hand: ".hand h2" }[board.dataset.view] ?? ":not(*)");
    const heir = [...heirs, ...all(".asks h3, .scorecard h2[tabindex], .stage .current h2, .glance [aria-current]").reverse()].find(visible);
    heir?.focus({ preventScroll: true });
  }
}

// What a tap in the glance rows works on the open screen: its target, or else the answers that may be units.
export function unitControls() {
  const found = (selector) => [...(openScreen()?.querySelectorAll(selector) ?? [])];
  const targets = found(".target input");
  return targets.length ? targets : found("[name=pick], [name=targets][type=checkbox], .words > [name=face]");
}

export function drawView(view) {
  const units = all(".glance a").map(({ dataset }) => dataset.picks);
  if (units.length && !units.includes(view.unit)) view.unit = view.news.unit ?? units[0]; // An asset may leave the table.
  if (view.show === "form" && !part(`offer-${view.offer}`)) {
    morph(part("form"), part(`ready-${view.offer}`)?.innerHTML ?? "");
    delete part("form").dataset.hash;
  } else if (!view.offer && part("form").firstElementChild) {
    morph(part("form"), "");
    delete part("form").dataset.hash;
  }
  const empty = ["form", "question", "hand"].includes(view.show) && !part(view.show).firstElementChild;
  const moved = board.dataset.unit !== view.unit;
  Object.assign(board.dataset, { view: empty ? "unit" : view.show, unit: view.unit });
  Object.assign(board.dataset, { last: view.news.last, news: JSON.stringify(view.news) }); // For a kept copy.
  board.classList.toggle("off-turn", view.scoring && !view.news.scoring); // What is due belongs to the terminals.
  for (const each of all(".of-unit")) each.classList.toggle("current", each.dataset.unit === view.unit);
  for (const link of all("[data-opens]")) link.classList.toggle("busy", empty && link.dataset.opens === view.offer);
  const targets = unitControls().filter(({ checked }) => checked).map(({ value }) => value);
  for (const tile of all(".glance a")) {
    tile.dataset.picks === view.unit ? tile.setAttribute("aria-current", "true") : tile.removeAttribute("aria-current");
    tile.classList.toggle("targeted", targets.includes(tile.dataset.picks));
  }
  if (moved) for (const each of all(".glance [aria-current], .stage .current")) each.scrollIntoView({ block: "nearest" });
  limitCounts();
}

// No more dice can be counted than were rolled.
function limitCounts() {
  const rows = openScreen() ? all(".count", openScreen()) : [];
  const said = rows.map((row) => Number(row.querySelector(":checked")?.value ?? 0));
  const total = said.reduce((sum, count) => sum + count, 0);
  rows.forEach((row, index) => {
    for (const key of all("input[type=radio], button", row)) key.disabled = Number(key.value) > row.dataset.dice - total + said[index];
  });
}

export const markerOf = (holes) => all("button", holes).findIndex((hole) => hole.getAttribute("aria-pressed") === "true");

// Draws each marker where the site has it, moved on by the taps that the site has yet to answer.
export function drawMarkers(moves) {
  const shifts = new Map();
  const boxes = new Map(all("[data-box]").map((box) => [box.dataset.box, box]));
  for (const row of all(".holes")) {
    const own = moves.filter(([id]) => id === row.id);
    // A large battle has a thousand rows. One that is drawn already, and that no tap concerns, is left alone.
    if (!own.length && !row.classList.contains("unsent") && row.firstElementChild.hasAttribute("tabindex")) continue;
    const [holes, from] = [all("button", row), Number(row.dataset.at)];
    const at = own.reduce((hole, [, by]) => clamp(hole + by, holes.length - 1), from);
    shifts.set(row.id, at - from);
    row.classList.toggle("unsent", own.length > 0);
    holes.forEach((hole, index) => {
      hole.setAttribute("aria-pressed", index === at);
      hole.classList.toggle("spent", index < at);
      hole.tabIndex = index === at ? 0 : -1; // The arrow keys reach the others.
    });
    const box = boxes.get(row.id);
    if (box) box.textContent = at ? holes[at].textContent : box.dataset.empty;
    box?.classList.toggle("hit", at > 0);
  }
  for (const tile of all(".tile")) tile.classList.toggle("unsent", moves.some(([id]) => id === tile.id));
  for (const bar of all("[data-follows]")) drawBar(bar, shifts);
}

// Draws each of the scorecard's counts as the site has it, or as it was last tapped if the site has yet to answer.
export function drawCounts(moves) {
  for (const row of all(".counts")) {
    const own = moves.filter(([id]) => id === row.id).pop();
    const count = String(own?.[1] ?? row.dataset.at);
    row.classList.toggle("unsent", Boolean(own));
    for (const key of all("button", row)) key.setAttribute("aria-pressed", key.textContent === count);
    const fold = row.querySelector("summary");
    if (fold) fold.textContent = fold.classList.toggle("on", Number(count) >= row.children.length - 1) ? count : "…";
  }
}

// As `GlanceBar.cells` in battles/table/glance.py draws it.
function drawBar(bar, shifts) {
  const follows = bar.dataset.follows.split(" ").map((each) => each.split(":"));
  const moved = follows.reduce((sum, [id, cells]) => sum + (shifts.get(id) ?? 0) * (cells ?? 0), 0);
  if (!moved && !bar.classList.contains("unsent")) return;
  const [size, cells] = [Number(bar.dataset.size), [...bar.children]];
  const filled = clamp(Number(bar.dataset.filled) + moved, size);
  const lit = Math.min(Math.max(Math.round((filled * cells.length) / size), filled > 0), cells.length - (filled < size));
  cells.forEach((cell, index) => cell.classList.toggle("lit", index < lit));
  bar.classList.toggle("unsent", Boolean(moved));
}

export function drawOutbox({ refused, unsent }, { trouble, needsSignal }) {
  const count = (trouble || refused) && unsent.length ? `${unsent.length} unsent` : "";
  const status = [trouble, count, trouble && needsSignal].filter(Boolean).join(" · ");
  if (part("unsent").textContent !== status) part("unsent").textContent = status;
  board.classList.toggle("offline", Boolean(trouble));
  morph(part("refusal"), refused?.refusal.html ?? "");
  const behind = board.querySelector("[data-behind]");
  if (behind && unsent.length) behind.textContent = `${unsent.length} more ${unsent.length > 1 ? "wait" : "waits"} behind it.`;
  const undo = part("undo");
  if (undo) undo.disabled = !undo.value && !unsent.length;
}

// Holding back a button keeps its focus, which disabling it would not. A pip or a count is never held back.
export function holdBack({ actions, undo }) {
  for (const button of all("button:not([type=button], [name=move]), .main a[data-opens], .screen .bar > a")) {
    const held = button.id === "undo" ? undo : actions && !button.closest(".refusal, .holes, .counts");
    held ? button.setAttribute("aria-disabled", "true") : button.removeAttribute("aria-disabled");
  }
}
