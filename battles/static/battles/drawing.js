// Changes to the board on this phone: another unit, a marker moved ahead of the site's answer, a newer page.

import { focusFirstOf, heirsOf, takesFocus } from "./focus.js";
import { showOdds } from "./odds.js";

export const board = () => document.getElementById("board");

export function showUnit(id) {
  board().dataset.unit = id;
  for (const part of board().querySelectorAll(".terminal, .thumb")) {
    part.classList.toggle("current", part.dataset.unit === id);
  }
  for (const link of board().querySelectorAll("[data-shows]")) {
    link.ariaCurrent = link.dataset.shows === id ? "true" : null;
  }
}

// Draws each marker where the site has it, moved on by the posts that the site has yet to answer.
export function showUnsent(posts) {
  const focused = document.activeElement;
  showMoves(posts.flatMap((post) => post.moves));
  showTakeBack(posts);
  if (focused.matches("#board button:is(:disabled, [hidden])")) focusFirstOf(heirsOf(focused));
}

function showMoves(moves) {
  for (const row of board().querySelectorAll(".gauge, .switch")) {
    const own = moves.filter(([id]) => id === row.id).map(([, by]) => by);
    if (row.matches(".gauge") && (own.length || row.matches(".unsent"))) placeMarker(row, own);
    row.classList.toggle("unsent", own.length > 0);
  }
}

function showTakeBack(posts) {
  const takeBack = document.getElementById("take-back");
  if (!takeBack) return;
  takeBack.hidden = !posts.length;
  takeBack.lastElementChild.textContent = posts.at(-1)?.label ?? "";
  document.getElementById("undo").hidden = posts.length > 0;
}

function placeMarker(gauge, moves) {
  const holes = [...gauge.querySelectorAll(".holes i")];
  const last = holes.length - 1;
  const to = moves.reduce((at, by) => Math.max(0, Math.min(last, at + by)), Number(gauge.dataset.hole));
  holes.forEach((hole, index) => {
    hole.classList.toggle("at", index === to);
    hole.classList.toggle("spent", index < to);
  });
  gauge.querySelector(".better")?.toggleAttribute("disabled", to === 0);
  gauge.querySelector(".worse")?.toggleAttribute("disabled", to === last);
}

export function tapFace(button) {
  const input = button.form.elements.typed;
  const faces = input.value.split(/[\s,.]+/).filter(Boolean);
  input.value = (button.dataset.face ? [...faces, button.dataset.face] : faces.slice(0, -1)).join(" ");
}

// With `unasked`, the page came from a poll, and must not disturb what the player is reading or typing.
// With `refused`, the refusal on show has yet to be dealt with, and stays.
export function replaceBoard(fresh, { unasked = false, refused = false } = {}) {
  const old = board();
  const focused = document.activeElement;
  const heirs = old.contains(focused) ? heirsOf(focused) : [];
  const counterpart = (element) => fresh.querySelector(`#${CSS.escape(element.id)}`);
  const wasAsking = old.querySelector("[data-typed]")?.id;
  for (const line of old.querySelectorAll("details[id][open]")) counterpart(line)?.setAttribute("open", "");
  for (const prompt of old.querySelectorAll(".prompt:not([open])")) counterpart(prompt)?.removeAttribute("open");
  const scrolled = [...old.querySelectorAll("[data-scrolls]")].map(({ id, scrollTop }) => [id, scrollTop]);
  if (unasked) for (const form of old.querySelectorAll("[data-typed]")) counterpart(form)?.replaceWith(form);
  // An outcome half chosen keeps its choices, and what it had seen.
  const choosing = old.querySelector(".outcome:popover-open");
  if (choosing) counterpart(choosing)?.replaceWith(choosing);
  if (refused) {
    for (const note of old.querySelectorAll(".refusal")) {
      const place = counterpart({ id: note.dataset.at });
      note.dataset.at === "dock" ? place.prepend(note) : (place?.closest(".bank") ?? place)?.append(note);
    }
  }
  old.replaceWith(fresh);
  for (const [id, top] of scrolled) document.getElementById(id)?.scrollTo({ top });
  showOdds();
  if (choosing?.isConnected) choosing.showPopover();
  showUnit((!unasked && fresh.querySelector(".terminal:has(.refusal)")?.dataset.unit) || old.dataset.unit);
  const asking = fresh.querySelector("[data-typed]");
  const next = !unasked && asking && asking.id !== wasAsking ? asking.querySelector("h2") : null;
  if (!takesFocus(next) && heirs.length && !takesFocus(focused)) focusFirstOf(heirs);
  if (!unasked) fresh.querySelector(".terminal .refusal")?.scrollIntoView({ block: "nearest" });
  if (!unasked && fresh.querySelector("#outcome") && !old.querySelector("#outcome")) scrollTo(0, 0);
}
