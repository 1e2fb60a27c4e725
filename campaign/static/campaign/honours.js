// Offers only the honours that the tapped roll allows, and spells out the chosen one, which a list cuts short.

for (const card of document.querySelectorAll("[data-narrowing]")) {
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
