// Spells out the winner by name, so that swapped scores are noticed before they are saved.

// A side of two players is named "Ada & Bo".
const wins = ({ dataset: { side } }) => `${side} ${side.includes(" & ") ? "win" : "wins"}`;

function verdict(form) {
  const scores = [...form.querySelectorAll("[data-side]")];
  const conceded = form.elements.conceded?.value;
  if (conceded) return `${wins(scores[1 - conceded])} by concession`;
  if (scores.some((score) => score.value === "")) return "";
  const [high, low] = scores.sort((one, other) => other.valueAsNumber - one.valueAsNumber);
  if (high.valueAsNumber === low.valueAsNumber) return `A draw, ${high.value} each`;
  return `${wins(high)}, ${high.value} to ${low.value}`;
}

function spell() {
  const output = document.getElementById("verdict");
  if (output) output.value = verdict(output.form);
}

document.addEventListener("input", spell);
document.addEventListener("htmx:afterSwap", spell);
spell();
