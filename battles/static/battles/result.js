// Spells out the winner by name, so that swapped scores are noticed before they are saved.

const form = document.getElementById("result");
const scores = [...form.querySelectorAll("[data-side]")];

function verdict() {
  if (scores.some((score) => score.value === "")) return "";
  const [high, low] = [...scores].sort((one, other) => other.valueAsNumber - one.valueAsNumber);
  if (high.valueAsNumber === low.valueAsNumber) return `A draw, ${high.value} each`;
  return `${high.dataset.side} wins, ${high.value} to ${low.value}`;
}

const spell = () => (document.getElementById("verdict").value = verdict());
form.addEventListener("input", spell);
spell();
