// The `patch` swap: brings the builder up to date in place. Replacing it would lose the focus, the open folds, what is
// being typed and the changes that wait their turn.

const unsent = new WeakSet(); // Forms that hold something newer than the answer being drawn.

document.addEventListener("input", (event) => event.target.form && unsent.add(event.target.form));
document.addEventListener("htmx:configRequest", (event) => unsent.delete(event.detail.elt));
// Text that was typed and then put back as it was raises no change, so it is never sent.
document.addEventListener("focusout", ({ target }) => {
  if (target.matches("[type=text], [type=number]") && target.value === target.defaultValue) unsent.delete(target.form);
});

const idOf = (node) => node.getAttribute?.("id") ?? "";

function patchAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function patchChildren(old, fresh) {
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((node) => node.nodeName === child.nodeName && idOf(node) === idOf(child));
    return [at < 0 ? null : spare.splice(at, 1)[0], child];
  });
  for (const node of spare) node.remove();
  // Moving an element would take its focus, so text gives way to it.
  let place = old.firstChild;
  for (const [kept, child] of pairs) {
    if (kept instanceof Element) while (place !== kept && !(place instanceof Element)) place = place.nextSibling;
    if (kept && kept === place) place = place.nextSibling;
    else old.insertBefore(kept ?? child, place);
    if (kept) patch(kept, child);
  }
}

function patch(old, fresh) {
  if (!(old instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (!unsent.has(old)) {
    patchAttributes(old, fresh);
    patchChildren(old, fresh);
    if (old instanceof HTMLFormElement) old.reset(); // Controls show their attributes only once they are reset.
  }
}

const counterpart = (element) => (element.isConnected ? element : document.getElementById(idOf(element)));

function unfold(form) {
  for (const fold of [form.closest("details"), form.querySelector("details")]) if (fold) fold.open = true;
}

let lastSender = null;
document.addEventListener("htmx:beforeSwap", (event) => (lastSender = event.detail.requestConfig.elt));

htmx.defineExtension("patch", {
  handleSwap(style, builder, answer) {
    if (style !== "patch") return false;
    const focused = builder.contains(document.activeElement) ? document.activeElement : null;
    // Faults come and go above the control in use, which must stay under the thumb.
    const anchor = lastSender.closest("[id$=-form]");
    const top = anchor?.getBoundingClientRect().top;
    patch(builder, answer.querySelector("#builder"));
    htmx.process(builder);
    const form = anchor && counterpart(anchor);
    if (form && form !== anchor) unfold(form); // A field may move in or out of "More options" as its value changes.
    if (form) scrollBy(0, form.getBoundingClientRect().top - top);
    if (focused && focused !== document.activeElement) (counterpart(focused) ?? builder).focus({ preventScroll: true });
    return [];
  },
});

// A closed list changes with every arrow key or letter. Such a change is held until Enter, or until the list is left.
let stepping = false;
let held = null;

function release() {
  const list = held;
  held = null;
  list?.dispatchEvent(new Event("change", { bubbles: true }));
}

function step(event) {
  if (!event.target.matches("#builder select")) return;
  if (held && event.key === "Enter") {
    event.preventDefault();
    release();
  } else if (held && event.key === "Escape") {
    unsent.delete(held.form);
    held.form.reset();
    held = null;
  } else if (!["Enter", "Tab"].includes(event.key)) {
    stepping = true;
    setTimeout(() => (stepping = false));
  }
}

function hold(event) {
  held = stepping && event.isTrusted && event.target.matches("select") ? event.target : null;
  if (held) event.stopPropagation();
}

document.addEventListener("keydown", step);
document.addEventListener("keypress", step);
document.addEventListener("change", hold, { capture: true });
document.addEventListener("focusout", release);

// Changes go one at a time, so quick taps are all saved and in order. A link waits for the last, unless that fails.
const waiting = [];
let sending = false;
let waitingLink = null;

function sendNext() {
  while (!sending && waiting.length) waiting.shift().issueRequest(true);
  if (!sending && waitingLink) location.assign(waitingLink);
}

document.addEventListener("htmx:confirm", (event) => {
  event.preventDefault();
  waiting.push(event.detail);
  sendNext();
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  sending = true;
  xhr.addEventListener("loadend", () => {
    sending = false;
    if (xhr.status !== 200) waitingLink = null;
    sendNext();
  });
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (!link || !sending || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  waitingLink = link.href;
});
