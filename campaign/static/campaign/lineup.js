// Keeps each force's total, and its warning about the limit, in step with the ticks.

document.addEventListener("change", ({ target }) => {
  const lineup = target.closest(".lineup");
  if (!lineup) return;
  const total = lineup.querySelector("[data-total]");
  total.dataset.total = Number(total.dataset.total) + (target.checked ? 1 : -1) * Number(target.dataset.points);
  total.textContent = Math.max(0, Number(total.dataset.total)).toLocaleString("en-GB");
  const over = lineup.querySelector("[data-limit]");
  if (over) over.hidden = Number(total.dataset.total) <= Number(over.dataset.limit);
});

// Back from the builder, the edited list is taken with no further tap. A reload must not take it again.
const edited = document.querySelector("[data-at-once]");
if (edited) {
  history.replaceState(null, "", location.pathname);
  edited.click();
}
