// The controls that any page may use: copy and print buttons, menus, and forms that save as they change.

// Browsers offer the clipboard API only over HTTPS, which a hall's network seldom has.
function copyBySelection(text) {
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.className = "visually-hidden";
  box.style.position = "fixed";
  document.body.append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  return copied;
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text);
  }
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const given = button.dataset.copy;
  const source = given.startsWith("#") && document.getElementById(given.slice(1));
  const copied = await copy(source ? (source.value ?? source.textContent) : given);
  button.dataset.label ??= button.textContent;
  button.setAttribute("aria-live", "polite");
  button.textContent = copied ? "Copied" : "Select the text to copy it";
  button.focus({ preventScroll: true });
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

document.addEventListener("click", (event) => event.target.closest("[data-print]") && print());

// details[data-menu] closes as a menu does: on Escape, or when a tap or the focus goes elsewhere.
for (const name of ["click", "focusin"]) {
  document.addEventListener(name, ({ target }) => {
    const menu = document.querySelector("details[data-menu][open]");
    if (menu && !menu.contains(target)) menu.open = false;
  });
}

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector("details[data-menu][open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// On a slow line a form can be changed before htmx is listening. What a reload or Back restores is no such change.
document.addEventListener("DOMContentLoaded", () => {
  if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
  const contents = (form) => String(new URLSearchParams(new FormData(form)));
  for (const form of document.querySelectorAll("form[hx-trigger^=change]")) {
    const untouched = form.cloneNode(true);
    untouched.reset();
    if (contents(form) !== contents(untouched)) form.dispatchEvent(new Event("change"));
  }
});

// A result is dated by the player's calendar, which the server could not otherwise know.
document.cookie = `time_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; SameSite=Lax`;
