// Keeps the odds on an attack's form in step with its fields. Without signal the form works without them.

let latest = 0;

async function fill(place, url, stillWanted = () => true) {
  place.ariaBusy = "true";
  const html = await fetch(url).then((reply) => (reply.ok ? reply.text() : null), () => null);
  if (!stillWanted()) return;
  place.ariaBusy = null;
  place.innerHTML = html ?? '<p class="hint">The odds need signal.</p>';
}

export function showOdds({ changed = false } = {}) {
  const place = document.querySelector("[data-odds]");
  if (!place || (!changed && (place.ariaBusy || place.firstElementChild))) return;
  const query = new URLSearchParams(new FormData(place.closest("form")));
  for (const name of ["csrfmiddlewaretoken", "key", "seen"]) query.delete(name);
  const asked = ++latest;
  fill(place, `${place.dataset.odds}?${query}`, () => asked === latest);
}

document.addEventListener("change", ({ target }) => target.closest(".sheet") && showOdds({ changed: true }));
document.addEventListener(
  "toggle",
  ({ target }) => target.open && target.dataset.oddsTable && fill(target.lastElementChild, target.dataset.oddsTable),
  true,
);
