// Changes to the board on this phone: another unit, a marker moved ahead of the site's answer, a newer page.

export const board = () => document.getElementById("board");

export function showUnit(id) {
  board().dataset.unit = id;
  for (const terminal of board().querySelectorAll(".terminal")) {
    terminal.classList.toggle("current", terminal.dataset.unit === id);
  }
  for (const link of board().querySelectorAll("[data-shows]")) {
    link.ariaCurrent = link.dataset.shows === id ? "true" : null;
  }
}

export function moveMarker(buttonId) {
  const button = document.getElementById(buttonId);
  const gauge = button?.closest(".gauge");
  if (!gauge) return;
  const holes = [...gauge.querySelectorAll(".holes i")];
  const from = holes.findIndex((hole) => hole.classList.contains("at"));
  const to = Math.max(0, Math.min(holes.length - 1, from + (button.classList.contains("worse") ? 1 : -1)));
  holes.forEach((hole, index) => {
    hole.classList.toggle("at", index === to);
    hole.classList.toggle("spent", index < to);
  });
  gauge.classList.add("unsent");
}

export function tapFace(button) {
  const input = button.form.elements.typed;
  const faces = input.value.split(/[\s,.]+/).filter(Boolean);
  input.value = (button.dataset.face ? [...faces, button.dataset.face] : faces.slice(0, -1)).join(" ");
}

// With `unasked`, the page came from a poll, and must not disturb what the player is reading or typing.
export function replaceBoard(fresh, { unasked = false } = {}) {
  const old = board();
  const focused = document.activeElement;
  const counterpart = (element) => fresh.querySelector(`#${CSS.escape(element.id)}`);
  const wasAsking = old.querySelector("[data-typed]")?.id;
  for (const line of old.querySelectorAll("details[id][open]")) counterpart(line)?.setAttribute("open", "");
  if (unasked) {
    for (const form of old.querySelectorAll("[data-typed]")) counterpart(form)?.replaceWith(form);
    for (const note of old.querySelectorAll(".refusal")) {
      const place = counterpart({ id: note.dataset.at });
      note.dataset.at === "dock" ? place.prepend(note) : place?.append(note);
    }
  }
  old.replaceWith(fresh);
  showUnit(old.dataset.unit);
  const asking = fresh.querySelector("[data-typed]");
  const next = !unasked && asking && asking.id !== wasAsking ? asking.querySelector("h2") : null;
  (next ?? (focused.isConnected ? focused : document.getElementById(focused.id)))?.focus({ preventScroll: true });
  if (!unasked) fresh.querySelector(".terminal .refusal")?.scrollIntoView({ block: "nearest" });
  if (!unasked && fresh.querySelector("#outcome") && !old.querySelector("#outcome")) scrollTo(0, 0);
}
