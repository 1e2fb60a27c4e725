// A closed list changes with every arrow key or letter. Such a change is held until Enter, or until the list is left.

import { unsent } from "./patch.js";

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
