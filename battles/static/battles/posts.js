// What goes into the outbox: where to, the body, the markers to move meanwhile, and what Undo calls it.

import { freshKey } from "./outbox.js";

export function postOf(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  body.delete("csrfmiddlewaretoken");
  const row = form.id === "tap" ? button.closest(".gauge, .switch") : null;
  // Two taps on a track are two steps. Any other form keeps its key, so that a double tap counts once.
  if (row?.matches(".gauge") || body.has("outcome")) body.set("key", freshKey());
  const url = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
  if (form.dataset.at) url.searchParams.set("at", form.dataset.at);
  const chosen = [...body].filter(([name, times]) => name.startsWith("times:") && Number(times));
  const moves = row
    ? [[row.id, button.matches(".better") ? -1 : 1]]
    : chosen.map(([name, times]) => [name.slice("times:".length), Number(times)]);
  return { url: url.href, body: body.toString(), moves, label: labelOf(form, button) };
}

export function strikingOut(post, number) {
  const sends = JSON.stringify({ type: "correct", entry: number, with: null });
  const body = new URLSearchParams({ sends, key: `${post.id}-undone` }).toString();
  return { id: post.id, place: post.place, url: post.url, body, moves: [], label: "", silent: true };
}

function labelOf(form, button) {
  if (form.id !== "tap") return form.dataset.label ?? form.querySelector("h2")?.textContent ?? button?.textContent;
  const unit = button.closest(".terminal")?.querySelector("h2").textContent;
  return [unit, button.getAttribute("aria-label") ?? button.textContent].filter(Boolean).join(": ");
}
