// Offers only the honours that the tapped roll allows, and spells out the chosen one, which a list cuts short.

function prepare(card) {
  const controls = card.closest("form").elements;
  for (const { dice, pick, allowed } of JSON.parse(card.dataset.narrowing)) {
    const list = controls[pick];
    if (!(list instanceof HTMLSelectElement)) continue;
    const options = [...list.options];
    const narrow = () => {
      const [open, chosen] = [allowed[controls[dice].value], list.value];
      // Removed and not hidden, since Safari shows hidden options.
      list.replaceChildren(...options.filter(({ value }) => !open || !value || open.includes(value)));
      list.value = !open || open.includes(chosen) ? chosen : "";
    };
    card.addEventListener("change", ({ target }) => target.name === dice && narrow());
    narrow();
  }
  for (const list of card.querySelectorAll("select")) {
    const effect = Object.assign(document.createElement("p"), { className: "hint" });
    const spell = () => (effect.textContent = list.value ? list.selectedOptions[0].text : "");
    list.after(effect);
    card.addEventListener("change", spell);
    spell();
  }
}

const prepareAll = () => document.querySelectorAll("[data-narrowing]").forEach(prepare);

prepareAll();
document.addEventListener("htmx:afterSwap", prepareAll);

// After the site's roll, go back to its Titan, unless there is something to read at the top.
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  const card = detail.requestConfig.triggeringEvent.submitter?.closest("[data-narrowing]");
  if (!card || document.querySelector("main > .note[role]")) return;
  requestAnimationFrame(() => document.getElementById(card.id)?.scrollIntoView());
});
