// Fetches the odds for an attack as its form now stands, when the player opens them.

import { causeIn } from "../../titanledger/error-page.js";

function hint(place, textContent) {
  place.replaceChildren(Object.assign(document.createElement("p"), { className: "hint", textContent }));
}

async function fill(place, url) {
  hint(place, "Working them out…");
  try {
    const reply = await fetch(url);
    const html = await reply.text();
    if (reply.ok) place.innerHTML = html;
    else hint(place, causeIn(html) ?? "The odds cannot be had just now.");
  } catch {
    hint(place, "The odds need signal.");
  }
}

export function offerOdds(fieldsOf) {
  const opened = ({ target }) => {
    const { odds, oddsTable } = target.dataset;
    if (!target.open || !(odds || oddsTable)) return;
    fill(target.lastElementChild, oddsTable ?? `${odds}?${fieldsOf(target.closest("form"))}`);
  };
  document.addEventListener("toggle", opened, true);
}
