// Reads a form, or a tap on a pip, as a post for the outbox.

import { markerOf } from "./drawing.js";

const ENVELOPE = ["csrfmiddlewaretoken", "key", "seen"]; // The outbox gives each post its own.

export function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  for (const name of ENVELOPE) fields.delete(name);
  if (button?.name) fields.append(button.name, button.value);
  return fields;
}

// Null for a tap on the hole that the marker is in, or on the count that stands.
export function postOf(form, button) {
  const fields = fieldsOf(form, button);
  if (button?.name === "move") {
    const holes = button.closest(".holes") ?? document.getElementById(button.dataset.box);
    const [at, last] = [markerOf(holes), holes.children.length - 1];
    const by = (button.dataset.box ? Math.min(at + 1, last) : [...holes.children].indexOf(button)) - at;
    fields.set("move", button.value.replace(/^\S+/, by));
    return by ? { fields: String(fields), kind: "marker", moves: [[holes.id, by]] } : null;
  }
  const counts = button?.closest(".counts");
  if (counts) {
    const stands = button.getAttribute("aria-pressed") === "true";
    return stands ? null : { fields: String(fields), kind: "count", moves: [[counts.id, Number(button.textContent)]] };
  }
  if (button && "stays" in button.dataset) return { fields: String(fields), kind: "setting" };
  const tile = button?.dataset.tile;
  const kind = button?.id === "undo" ? "undo" : tile || button?.closest(".holes") ? "setting" : "action";
  return { fields: String(fields), kind, moves: tile ? [[tile, 0]] : [] };
}
