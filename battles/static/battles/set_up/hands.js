// A hand's form as it is being ticked: its running total, its search, and whether it differs from what is saved.

const all = (selector, within) => [...within.querySelectorAll(selector)];
const counted = (count, what) => `${count} ${what}${count === 1 ? "" : "s"}`;
const limit = (written) => (written ? Number(written) : Infinity);

export function isUnsaved(form) {
  const changed = (control) => control.checked !== control.defaultChecked || control.selected !== control.defaultSelected;
  return all("li", form).some((row) => {
    const [card, ...extras] = all("input, option", row);
    return changed(card) || (card.checked && extras.some(changed));
  });
}

// As `StratagemBudget.spent_on` counts. The site counts again when the hand is saved.
function costsOf(row) {
  if (!row.querySelector("[name=card]").checked) return [];
  const units = "each" in row.dataset ? all(".extra :checked", row) : [];
  const copies = units.length || Number(row.querySelector("select")?.value ?? 1);
  const usual = (copy) => (copy ? row.dataset.again : row.dataset.cost);
  return Array.from({ length: copies }, (_, copy) => Number(units[copy]?.dataset.cost ?? usual(copy)));
}

function drawTotal(form) {
  const { dataset } = form;
  const costs = all("li", form).flatMap(costsOf);
  const spent = costs.reduce((sum, cost) => sum + cost, Number(dataset.spent));
  const held = costs.length + Number(dataset.held);
  const [dear, surplus] = [spent - limit(dataset.points), held - limit(dataset.most)];
  const words = [
    "points" in dataset && `${spent}${dataset.points && ` of ${dataset.points}`} spent`,
    dear > 0 && `${counted(dear, "point")} too many`,
    surplus > 0 && `${counted(surplus, "card")} too many`,
    isUnsaved(form) && "not kept yet",
  ];
  const total = form.querySelector("[data-total]");
  const text = words.filter(Boolean).join(" · ");
  if (total.textContent !== text) total.textContent = text;
  total.classList.toggle("error", dear > 0 || surplus > 0);
}

function drawSearch(form) {
  const search = form.querySelector("[data-search]");
  if (!search) return;
  const words = search.value.toLowerCase().split(/\s+/);
  const rows = all("li", form);
  for (const row of rows) row.hidden = !words.every((word) => row.firstElementChild.textContent.toLowerCase().includes(word));
  for (const group of all("[data-group]", form)) group.hidden = all("li", group).every((row) => row.hidden);
  form.querySelector("[data-none-found]").hidden = rows.some((row) => !row.hidden);
}

export function drawHand(form) {
  drawTotal(form);
  drawSearch(form);
}
