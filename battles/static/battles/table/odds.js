// Fetches the odds for an attack as its form now stands, when the player opens them.

async function fill(place, url) {
  place.innerHTML = '<p class="hint">Working them out…</p>';
  const html = await fetch(url).then((reply) => (reply.ok ? reply.text() : null), () => null);
  place.innerHTML = html ?? '<p class="hint">The odds need signal.</p>';
}

export function offerOdds(fieldsOf) {
  const opened = ({ target }) => {
    const { odds, oddsTable } = target.dataset;
    if (!target.open || !(odds || oddsTable)) return;
    fill(target.lastElementChild, oddsTable ?? `${odds}?${fieldsOf(target.closest("form"))}`);
  };
  document.addEventListener("toggle", opened, true);
}
