// A reading that a later answer has overtaken is not drawn, since it would put that answer back. Its own is queued.

let overtaken = false;

document.addEventListener("change", () => (overtaken = true), { capture: true });
document.addEventListener("htmx:beforeSend", () => (overtaken = false));
document.addEventListener("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap &&= !overtaken), { capture: true });
