// Shows on a draft of the page what the site has not yet taken, and what it refused.

export const byId = (draft, id) => draft.querySelector(`#${CSS.escape(id)}`);
export const rowIn = (draft, key) => draft.querySelector(`.part[data-key="${CSS.escape(key)}"]`);
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

const partsAt = (draft, key, selector = "") => draft.querySelectorAll(`${selector}[data-key="${CSS.escape(key)}"]`);

export function showUnsent(draft, post) {
  const row = post.at && rowIn(draft, post.at);
  if (!row) return;
  if (post.by) reprice(draft, row, post);
  if (post.kind === "remove") return remove(draft, post.at);
  if (post.kind === "add" || post.kind === "press") return showAwaited(draft, row, post);
  const [title, summary] = [row.querySelector(".title"), row.querySelector(".summary")];
  if (post.role === "name" && post.value && title) title.textContent = post.value;
  if (typeof post.summary === "string" && summary) summary.textContent = post.summary;
  const form = byId(draft, `${post.field}-form`);
  if (!form) return;
  const control = byId(draft, post.field);
  form.querySelector("[name=was]")?.setAttribute("value", post.value);
  if (post.kind === "toggle") {
    control.setAttribute("aria-pressed", Boolean(post.value));
    control.value = post.value ? "" : "on";
  } else if (control.matches("input")) {
    control.setAttribute("value", post.value);
  } else {
    choose(form, post);
    showChosen(control, form);
  }
}

function reprice(draft, row, { at, by, kind }) {
  const copy = kind !== "add" && partsAt(draft, at, ".opened")[0]?.querySelector("[data-role=copy]:not([data-points='0'])");
  if (copy) {
    copy.dataset.points = Number(copy.dataset.points) + by;
    copy.querySelector("small").firstChild.data = Number(copy.dataset.points).toLocaleString("en-GB");
  }
  const sums = [draft.querySelector("#total [data-sum]")];
  // What is added to a unit's side, such as its copy, is no part of its own price.
  const first = kind === "add" && row.matches(".unit") ? rowIn(draft, row.dataset.parent) : row;
  for (let part = first; part; part = rowIn(draft, part.dataset.parent)) sums.push(part.querySelector("[data-sum]"));
  for (const sum of sums.filter(Boolean)) {
    sum.dataset.sum = Number(sum.dataset.sum) + by;
    sum.textContent = Number(sum.dataset.sum).toLocaleString("en-GB");
  }
}

function remove(draft, key) {
  for (const inner of draft.querySelectorAll(`[data-parent="${CSS.escape(key)}"]`)) remove(draft, inner.dataset.key);
  for (const part of partsAt(draft, key)) part.parentElement.remove();
}

// Only the site knows what a button makes, so a line stands for it until then.
function showAwaited(draft, row, { id, at, words }) {
  const line = element("p", { id: `awaited-${id}`, className: "awaited", textContent: words });
  const [adding] = partsAt(draft, at, ".adding");
  const [opened] = partsAt(draft, at, ".opened");
  adding ? adding.parentElement.before(line) : (opened ?? row).parentElement.after(line);
}

function choose(form, { kind, how, value }) {
  for (const option of form.querySelectorAll("button.option")) {
    if (kind === "choice") option.setAttribute("aria-pressed", option.value === value);
    else if (option.value === value) {
      option.setAttribute("aria-pressed", how === "add");
      option.name = how === "add" ? "remove" : "add";
    }
  }
}

function showChosen(control, form) {
  const chosen = [...form.querySelectorAll("[aria-pressed=true]")].filter(({ value }) => value);
  const write = (within, selector, text) => within.querySelector(selector)?.replaceChildren(text);
  const names = chosen.map(({ dataset }) => dataset.short).join(", ");
  write(control, ".chosen", names || (control.matches(".tile") ? "Empty" : ""));
  write(control, ".price", chosen[0]?.dataset.points ? ` · ${chosen[0].dataset.points}` : "");
  write(control, ".figures", chosen[0]?.querySelector(".figures")?.textContent ?? "");
  write(form.parentElement, ".spent", chosen.reduce((sum, { dataset }) => sum + Number(dataset.cost ?? 0), 0));
  control.classList.toggle("vacant", control.matches(".tile") && !names);
}

// By its control if that is on show, or else by its panel's row, or else in the bar.
export function showRefusal(draft, { id, at, field, value, words, message, kind, striking }, picker) {
  const note = element("p", { id: `refusal-${id}`, className: "note danger refusal" });
  const dismiss = element("button", { type: "button", className: "quiet", textContent: "Dismiss" });
  dismiss.dataset.dismisses = id;
  note.setAttribute("role", "alert");
  const control = field && byId(draft, field);
  const typed = control?.matches("input");
  const plain = typed || striking || kind === "undo";
  note.append(element("span", { textContent: plain ? message : `“${words}” was not saved. ${message}` }), dismiss);
  if (typed) {
    control.setAttribute("value", value);
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", note.id);
    return control.after(note);
  }
  if (control && picker === `${field}-picker`) return byId(draft, picker).querySelector(".picker-head").append(note);
  const place = control?.closest(".tiles, .chips") ?? (at && rowIn(draft, at));
  place ? place.after(note) : byId(draft, "unsent").before(note);
}
