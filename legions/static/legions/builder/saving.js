// Changes go one at a time, so quick taps are all saved and in order. A link waits for the last, unless that fails.
// A change that got no answer stays in its form, marked `unsaved`, until it is sent again.

import { unsent } from "./patch.js";

const waiting = [];
const keys = new WeakMap(); // By form. A lost answer is no proof of a lost change, so a second try keeps the key.
let sending = false;
let answered = false;
let waitingLink = null;

function sendNext() {
  while (!sending && waiting.length) waiting.shift().issueRequest(true);
  if (!sending && waitingLink) location.assign(waitingLink);
}

function sendAgain() {
  for (const form of document.querySelectorAll("form.unsaved")) form.requestSubmit();
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form) return;
  unsent.add(form);
  keys.delete(form);
});

// Text that was typed and then put back as it was raises no change, so it is never sent.
document.addEventListener("focusout", ({ target }) => {
  if (target.matches("[type=text], [type=number]") && target.value === target.defaultValue) unsent.delete(target.form);
});

document.addEventListener("htmx:confirm", (event) => {
  event.preventDefault();
  waiting.push(event.detail);
  sendNext();
});

document.addEventListener("htmx:configRequest", ({ detail: { elt: form, parameters } }) => {
  if (!keys.has(form)) keys.set(form, crypto.getRandomValues(new Uint32Array(3)).join("-"));
  parameters._key = keys.get(form);
  unsent.delete(form);
  form.classList.remove("unsaved");
});

document.addEventListener("builder:answered", () => (answered = true));

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const form = requestConfig.elt;
  [sending, answered] = [true, false];
  xhr.addEventListener("loadend", () => {
    if (answered) {
      keys.delete(form);
    } else {
      unsent.add(form);
      form.classList.add("unsaved");
    }
    if (!answered || xhr.status !== 200) waitingLink = null;
    sending = false;
    sendNext();
  });
});

document.addEventListener("click", (event) => {
  if (event.target.matches("#retry")) sendAgain();
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (!link || !sending || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  waitingLink = link.href;
});

addEventListener("online", sendAgain);
