// Keeps the keyboard's place when htmx replaces part of the page. By itself htmx restores only an element with an id.

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";
const likeness = (element) =>
  JSON.stringify([element.tagName, element.getAttribute("href") ?? (element.name || element.textContent)]);
const alike = (wanted) => [...document.querySelectorAll(FOCUSABLE)].filter((each) => likeness(each) === wanted);

let place = null;

document.addEventListener("htmx:beforeSwap", ({ detail: { target, shouldSwap } }) => {
  const focused = document.activeElement;
  if (!shouldSwap || focused === document.body || !target.contains(focused)) return;
  place = { wanted: likeness(focused), nth: alike(likeness(focused)).indexOf(focused) };
});

document.addEventListener("htmx:afterSwap", () => {
  if (place && document.activeElement === document.body) {
    const found = alike(place.wanted);
    (found[place.nth] ?? found[0] ?? document.getElementById("main")).focus({ preventScroll: true });
  }
  place = null;
});

// A form that comes back refused opens at its first fault.
document.querySelector(":is(input, select, textarea)[aria-invalid=true]")?.focus();
