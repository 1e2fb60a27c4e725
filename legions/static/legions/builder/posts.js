// Reads a tap or a typed value as a post for the outbox, with all that is needed to show it before the site answers:
// the panel that it is `at`, its `field`, the `value` and `how` it is given, the points it adds (`by`), and its `words`.

const ENVELOPE = ["csrfmiddlewaretoken", "key", "seen"]; // The outbox gives each post its own.

const pointsOf = (option) => Number(option?.dataset.points ?? 0);
const rowOf = (key) => document.querySelector(`.part[data-key="${CSS.escape(key)}"]`);

// Null if it would change nothing.
export function postOf(form, button) {
  const sent = new URLSearchParams(new FormData(form));
  for (const name of ENVELOPE) sent.delete(name);
  if (button) sent.append(button.name, button.value);
  const fields = String(sent);
  if (button?.id === "undo") return { fields, kind: "undo", words: `Undoing: ${button.lastChild.textContent}` };
  const { at, field, kind, role, label } = form.dataset;
  if (!field) return { fields, at, ...pressed(button, rowOf(at)) };
  const [how, value] = button ? [button.name, button.value] : ["value", sent.get("value")];
  const shown = button ? sent.get("was") : form.querySelector("[name=value]:not([aria-invalid])")?.defaultValue;
  if (value === shown) return null;
  const post = { fields, at, field, kind, role, how, value };
  if (kind === "toggle") return { ...post, words: `${label}: ${value ? "yes" : "no"}` };
  if (!button) return { ...post, words: `${label}: ${value || "none"}` };
  if (role === "add") return { ...post, kind: "add", by: pointsOf(button), words: button.dataset.label };
  const replaced = kind === "choice" ? form.querySelector("[aria-pressed=true]") : null;
  const by = how === "remove" ? -pointsOf(button) : pointsOf(button) - pointsOf(replaced);
  const words = `${label}: ${how === "remove" ? "no " : ""}${button.dataset.label}`;
  return { ...post, by, words, summary: role === "weapon" ? weaponsWith(field, value && button.dataset.short) : null };
}

function pressed(button, row) {
  const { role, label } = button.dataset;
  const words = `${label} (${row.querySelector(".title")?.textContent ?? "the force"})`;
  if (role === "remove") return { kind: "remove", words, by: -Number(row.querySelector("[data-sum]")?.dataset.sum ?? 0) };
  return { kind: role === "other" ? "press" : "add", words, by: pointsOf(button) };
}

function weaponsWith(field, name) {
  const names = [...document.querySelectorAll(".tile")].map((tile) =>
    tile.id === field ? name : !tile.matches(".vacant") && tile.querySelector(".chosen").textContent,
  );
  return names.filter(Boolean).join(" · ");
}
