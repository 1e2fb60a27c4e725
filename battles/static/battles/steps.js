// Steps through a battle in place, by slider, buttons or arrow keys. The address always names the moment shown.

const slider = document.querySelector("#scrubber input");
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
let shown = slider.value;
let loading = false;

// One request at a time: a dragged slider skips the moments that it passes while one is on its way.
async function catchUp() {
  if (loading) return;
  loading = true;
  try {
    while (shown !== slider.value) await show(slider.value);
  } catch {
    location.assign(`?upto=${slider.value}`); // The browser or the site then says what is wrong.
  }
  loading = false;
}

async function show(number) {
  const reply = await fetch(`?upto=${number}`);
  if (!reply.ok || reply.redirected) throw new Error(`Moment ${number} was refused.`);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  for (const part of document.querySelectorAll("[data-swapped]")) {
    part.replaceChildren(...page.getElementById(part.id).childNodes);
  }
  for (const link of document.querySelectorAll("[data-by]")) link.search = `upto=${+number + +link.dataset.by}`;
  slider.max = page.querySelector("#scrubber input").max;
  document.title = page.title;
  history.replaceState(null, "", `?upto=${number}`);
  shown = number;
}

function goTo(number) {
  slider.value = number; // The slider keeps it within the battle.
  catchUp();
}

const isChord = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

slider.addEventListener("input", catchUp);

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-by], [data-upto]");
  if (!link || isChord(event)) return;
  event.preventDefault();
  goTo(link.dataset.upto ?? slider.valueAsNumber + Number(link.dataset.by));
});

document.addEventListener("keydown", (event) => {
  if (event.key in ARROWS && event.target !== slider && !isChord(event)) goTo(slider.valueAsNumber + ARROWS[event.key]);
});
