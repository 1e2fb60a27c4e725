// The builder page. Each answer is patched in, and the player keeps their place or is shown what they have just added.

import "./builder/lists.js";
import { patch } from "./builder/patch.js";
import "./builder/saving.js";

const counterpart = (element) => (element.isConnected ? element : document.getElementById(element.getAttribute("id")));
const partsOf = (builder) => [...builder.querySelectorAll(".part")];

function unfold(form) {
  for (const fold of [form.closest("details"), form.querySelector("details")]) if (fold) fold.open = true;
}

// Faults come and go above the control in use, which must stay under the thumb.
function keepInPlace(anchor, top) {
  const form = counterpart(anchor);
  if (form && form !== anchor) unfold(form); // A field may move in or out of "More options" as its value changes.
  if (form) scrollBy(0, form.getBoundingClientRect().top - top);
}

let lastSender = null;
document.addEventListener("htmx:beforeSwap", (event) => (lastSender = event.detail.requestConfig.elt));

htmx.defineExtension("patch", {
  handleSwap(style, builder, answer) {
    if (style !== "patch") return false;
    const focused = builder.contains(document.activeElement) ? document.activeElement : null;
    const anchor = lastSender.closest("[id$=-form]");
    const top = anchor?.getBoundingClientRect().top;
    const adding = anchor?.closest(".adders");
    const movedOn = focused && !anchor?.contains(focused);
    const known = new Set(partsOf(builder).map(({ id }) => id));

    patch(builder, answer.querySelector("#builder"));
    htmx.process(builder);
    document.dispatchEvent(new Event("builder:answered"));

    const added = adding && partsOf(builder).find(({ id }) => !known.has(id));
    if (added && !movedOn) {
      added.scrollIntoView();
      added.focus({ preventScroll: true });
      return [];
    }
    if (anchor && !added) keepInPlace(anchor, top);
    if (focused && focused !== document.activeElement) (counterpart(focused) ?? builder).focus({ preventScroll: true });
    return [];
  },
});
