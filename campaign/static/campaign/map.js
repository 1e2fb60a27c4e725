// A tap on the map fills in a form: a stake on a pairing, or a territory's spot in the editor.

const staking = document.querySelector("[data-staking]");
if (staking) chooseStakes(staking, staking.elements.territory);

const placing = document.querySelector("[data-placing] .atlas-sheet");
if (placing) placeTerritories(placing, document.getElementById("territory").elements);

function chooseStakes(form, list) {
  const ringChosen = () => {
    for (const each of form.querySelectorAll("[data-territory]")) {
      each.classList.toggle("chosen", each.dataset.territory === list.value);
    }
  };
  form.addEventListener("click", (event) => {
    const tapped = event.target.closest("[data-territory]");
    if (!tapped) return;
    event.preventDefault();
    if (!tapped.classList.contains("faded")) list.value = tapped.dataset.territory;
    ringChosen();
  });
  list.addEventListener("change", ringChosen);
  ringChosen();
}

function placeTerritories(sheet, { x, y }) {
  const crosshair = sheet.querySelector(".crosshair");
  const aim = () => {
    if (!x.value || !y.value) return;
    crosshair.setAttribute("x", `${x.valueAsNumber}%`);
    crosshair.setAttribute("y", `${y.valueAsNumber}%`);
  };
  // While one territory is being moved, a tap anywhere is its new spot. The keyboard still opens another.
  const moving = Boolean(sheet.querySelector("[aria-current]"));
  sheet.addEventListener("click", (event) => {
    if (event.target.closest(".pin") && !(moving && event.detail)) return;
    event.preventDefault();
    const box = sheet.getBoundingClientRect();
    x.value = Math.round((100 * (event.clientX - box.left)) / box.width);
    y.value = Math.round((100 * (event.clientY - box.top)) / box.height);
    aim();
  });
  x.addEventListener("input", aim);
  y.addEventListener("input", aim);
  if (!moving) aim();
}
