// What every page needs: word of a request that failed, and copy and print buttons.

const notice = document.getElementById("notice");
let failedElement = null;

function warn(event, text) {
  failedElement = event.detail.requestConfig?.elt;
  notice.querySelector("span").textContent = text;
  notice.hidden = false;
}

notice.querySelector("button").addEventListener("click", () => (notice.hidden = true));

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => warn(event, "The site did not answer. Check your signal and try again."));
}

// A refusal (400, 409, 422) is a page's own answer and is swapped in. An error page or the sign-in page is not.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, requestConfig } = event.detail;
  const signedOut = new URL(xhr.responseURL).pathname === document.body.dataset.signIn;
  if (signedOut || xhr.status === 403) {
    warn(event, "That was not done: you are signed out, or not allowed to do it. Reload the page.");
  } else if (xhr.status === 503) {
    warn(event, "The site cannot use its storage just now. Keep this page open, and try again in a moment.");
  } else if (event.detail.isError || (xhr.status >= 400 && xhr.responseText.includes("<div data-error-page"))) {
    warn(event, `That was not done (error ${xhr.status}). Reload the page and try again.`);
  } else {
    // A poll that succeeds must not hide the news that a tap was lost.
    if (requestConfig.elt === failedElement) notice.hidden = true;
    return;
  }
  event.detail.shouldSwap = false;
});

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
