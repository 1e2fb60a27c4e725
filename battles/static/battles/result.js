// Spells out the winner by name, so that swapped scores are noticed before they are saved, and keeps the count up to date.

import { morph } from "../titanledger/morph.js";

const PAUSE_MS = 250; // After the last change, before the site is asked to count again.
const touched = new WeakSet(); // Forms.
let timer, request;

const wins = ({ side, allied }) => `${side} ${allied ? "win" : "wins"}`;

function verdict(form) {
  const counted = form.querySelectorAll("#count:not([aria-busy]) [data-counted]");
  const scores = [...form.querySelectorAll("[data-side]")].map((input, place) => {
    input.placeholder = counted[place]?.dataset.counted ?? "";
    const typed = input.value;
    return { side: input.dataset.side, allied: "allied" in input.dataset, typed, points: typed || input.placeholder };
  });
  const conceded = form.elements.conceded?.value;
  if (conceded) return `${wins(scores[1 - conceded])} by concession`;
  if (scores.some(({ points }) => points === "")) return "";
  // Before anything is said, the count may hold only a bonus, such as the smaller force's.
  if (!touched.has(form) && !scores.every(({ typed }) => typed)) return "";
  const [high, low] = scores.sort((one, other) => other.points - one.points);
  if (Number(high.points) === Number(low.points)) return `A draw, ${high.points} each`;
  return `${wins(high)}, ${high.points} to ${low.points}`;
}

function spell() {
  const output = document.getElementById("verdict");
  if (output) output.value = verdict(output.form);
}

// Without signal the old count stays marked as old, and the form can still be filled in.
async function recount(form) {
  const body = new URLSearchParams(new FormData(form));
  body.set("recount", "1");
  request = new AbortController();
  const drawn = await fetch(form.action, { method: "POST", body, signal: request.signal })
    .then((reply) => reply.text())
    .catch(() => "");
  const page = new DOMParser().parseFromString(drawn, "text/html");
  if (!page.getElementById("count") || !form.isConnected) return; // Saving may have replaced the page meanwhile.
  for (const id of ["objectives", "count"]) morph(document.getElementById(id), page.getElementById(id).innerHTML);
  document.getElementById("count").removeAttribute("aria-busy");
  spell();
}

document.addEventListener("input", ({ target }) => {
  if (target.form) touched.add(target.form);
  const count = target.form?.querySelector("#count");
  if (count && !target.matches("[data-side], [name^='by:'], [name=reason]")) {
    count.setAttribute("aria-busy", "true");
    request?.abort();
    clearTimeout(timer);
    timer = setTimeout(recount, PAUSE_MS, target.form);
  }
  spell();
});
document.addEventListener("htmx:afterSwap", spell);
spell();
