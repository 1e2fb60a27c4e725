// Spells out the winner by name, so that swapped scores are noticed before they are saved.

function verdict(form) {
  const scores = [...form.querySelectorAll("[data-side]")];
  const conceded = form.elements.conceded?.value;
  if (conceded) return `${scores[1 - conceded].dataset.side} wins by concession`;
  if (scores.some((score) => score.value === "")) return "";
  const [high, low] = scores.sort((one, other) => other.valueAsNumber - one.valueAsNumber);
  if (high.valueAsNumber === low.valueAsNumber) return `A draw, ${high.value} each`;
  return `${high.dataset.side} wins, ${high.value} to ${low.value}`;
}

function spell() {
  const output = document.getElementById("verdict");
  if (output) output.value = verdict(output.form);
}

document.addEventListener("input", spell);
document.addEventListener("htmx:afterSwap", spell);
spell();
