// Shows that a sent form is on its way, if the answer is slow. A form, button or link may say what is being done, and
// then also shows the site's progress: data-waiting="Reading the roster…". News, and forms that a page's own script
// sends, show nothing.

import { followProgress } from "./progress.js";

const QUIET_MS = 400;
const PATIENCE_MS = 20_000; // After this a form may be sent again, since the first try may be lost.

const waits = new Map(); // By the form, the link or the request.

function say(words, { done, total } = {}) {
  const place = document.getElementById("waiting");
  if (place.textContent !== words) place.textContent = words;
  if (!total) return place.querySelector("progress")?.remove();
  const bar = place.querySelector("progress") ?? place.appendChild(document.createElement("progress"));
  Object.assign(bar, { max: total, value: done, ariaLabel: words });
}

function begin(sender, element, button) {
  end(sender);
  const wait = { button, since: Date.now() };
  wait.timer = setTimeout(() => {
    const words = (button ?? element).closest("[data-waiting]")?.dataset.waiting;
    button?.classList.add("busy");
    say(words ?? "Working…");
    if (!words) return;
    wait.stop = followProgress((progress) => {
      // A download leaves the page as it is, so only the site can say that it is over.
      if (!progress && sender.href) return end(sender);
      if (progress) wait.since = Date.now();
      say(progress?.words || words, progress ?? {});
    });
  }, QUIET_MS);
  waits.set(sender, wait);
}

function end(sender) {
  const wait = waits.get(sender);
  if (!wait) return;
  clearTimeout(wait.timer);
  wait.stop?.();
  wait.button?.classList.remove("busy");
  waits.delete(sender);
  if (!waits.size) say("");
}

const endAll = () => [...waits.keys()].forEach(end);

// On the window, so that htmx and the page's scripts have had their chance to take the form over.
addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const earlier = waits.get(form);
  if (earlier?.button === button && Date.now() - earlier.since < PATIENCE_MS) event.preventDefault();
  else begin(form, form, button);
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-waiting]");
  if (!link || event.defaultPrevented) return;
  waits.has(link) ? event.preventDefault() : begin(link, link, link);
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const { elt, triggeringEvent } = requestConfig;
  if (!triggeringEvent || elt.matches("[hx-trigger^=every], [hx-trigger=news]")) return;
  begin(xhr, elt, triggeringEvent.submitter ?? elt.closest("button"));
  xhr.addEventListener("loadend", () => end(xhr));
});

// Back restores a page as it was left, and Stop leaves it where it is.
addEventListener("pageshow", ({ persisted }) => persisted && endAll());
window.navigation?.addEventListener("navigateerror", endAll);
