// Draws the builder afresh each time: a draft is put together from the regions, the view and the outbox, and the page
// is made to match it.

import { morph } from "../../titanledger/morph.js";
import { byId, element, rowIn, showRefusal, showUnsent } from "./unsent.js";

export const builder = document.getElementById("builder");

const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

export function draw({ held, view, outbox, trouble }) {
  const focused = document.activeElement;
  const draft = draftOf(held, view.opened, trouble);
  for (const post of outbox.unsent) showUnsent(draft, post);
  for (const refusal of outbox.refusals) showRefusal(draft, refusal, view.picker);
  drawBar(draft, outbox, trouble, view.leaving);
  if (!drawPicker(draft, view)) view.picker = "";
  const untouched = focused.matches(".typed input") && focused.value === focused.defaultValue;
  morph(builder, draft.innerHTML);
  // Or a box that the site has emptied would send its text again.
  if (untouched && focused.value !== focused.defaultValue) focused.value = focused.defaultValue;
  drawName(held, outbox.unsent);

  const sheet = document.getElementById("sheet");
  if (view.picker && !sheet.open) {
    sheet.showModal();
    sheet.querySelector(".option[aria-pressed=true]:not([value=''])")?.focus();
  }
  if (!view.picker && sheet.open) sheet.close();
  if (!focused.isConnected && document.activeElement === document.body) builder.focus({ preventScroll: true });
}

function drawName({ name, rows }, unsent) {
  const shown = unsent.filter(({ at, role }) => role === "name" && at === rows[0].key).pop()?.value || name;
  document.querySelector("h1").textContent = shown;
  document.title = `${shown} · Titan Ledger`;
}

function draftOf(held, opened, trouble) {
  const draft = document.implementation.createHTMLDocument().body; // In which no picture is fetched.
  const region = (id) => Object.assign(draft.ownerDocument.createElement("div"), { id, innerHTML: held.html(id) });
  const list = draft.appendChild(element("div", { id: "list" }));
  list.append(...held.order.map(region));
  draft.append(region("caveats"), region("bar"));
  for (const line of draft.querySelectorAll(".line[data-opens]")) {
    line.setAttribute("role", "button");
    line.setAttribute("aria-expanded", line.dataset.opens === opened);
  }
  const row = rowIn(draft, opened);
  if (row) {
    const controls = region(row.dataset.controls);
    const words = trouble ? "Its choices need signal, and will come when it returns." : "Fetching its choices…";
    if (!controls.firstElementChild) controls.append(element("p", { className: "opened muted", textContent: words }));
    row.parentElement.after(controls);
  }
  return draft;
}

function drawBar(draft, outbox, trouble, leaving) {
  const { unsent, posts, refusals } = outbox;
  const undo = byId(draft, "undo");
  if (unsent.length) undo.querySelector("small").textContent = unsent[unsent.length - 1].words;
  if (outbox.undoing) undo.setAttribute("aria-disabled", "true");
  else if (unsent.length) undo.removeAttribute("aria-disabled");
  if (unsent.length) Object.assign(byId(draft, "verdict"), { className: "", textContent: trouble ? "Not checked yet" : "Checking…" });
  const news = [
    trouble,
    posts.length && `${counted(posts.length, "change")} unsent`,
    refusals.length && `${counted(refusals.length, "change")} refused`,
    leaving && trouble && "tap again to leave anyway",
  ];
  byId(draft, "unsent").textContent = news.filter(Boolean).join(" · ");
  byId(draft, "unsent").className = trouble || refusals.length ? "held-up" : "";
}

// Moves the picker in use into the dialog and drops the others. Says whether there is such a picker.
function drawPicker(draft, { picker, search }) {
  const sheet = draft.appendChild(element("dialog", { id: "sheet" }));
  const pickers = [...draft.querySelectorAll(".picker")];
  const shown = pickers.find(({ id }) => id === picker);
  for (const each of pickers) each.remove();
  for (const link of draft.querySelectorAll("[data-picks]")) link.setAttribute("role", "button");
  if (!shown) return false;
  sheet.append(shown);
  sheet.setAttribute("aria-label", shown.querySelector("h2").textContent);
  // The sheet covers the bottom bar, so it repeats the total.
  shown.querySelector("h2").after(element("p", { className: "total", innerHTML: byId(draft, "total").innerHTML }));
  shown.querySelector("[data-closes]").setAttribute("role", "button");
  if (search) narrow(shown, search);
  return true;
}

function narrow(picker, search) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(search).split(/\s+/);
  for (const group of picker.querySelectorAll(".option-group")) {
    const heading = group.querySelector("h3")?.textContent ?? "";
    for (const option of group.querySelectorAll(".option")) {
      option.hidden = !words.every((word) => plain(`${heading} ${option.textContent}`).includes(word));
    }
    group.hidden = !group.querySelector(".option:not([hidden])");
  }
  picker.querySelector(".no-match").hidden = Boolean(picker.querySelector(".option-group:not([hidden])"));
}
