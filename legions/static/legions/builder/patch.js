// Brings an element up to date in place. Replacing it would lose the focus, the open folds and what is being typed.

export const unsent = new WeakSet(); // Forms that hold something newer than the answer being drawn. They are left alone.

const idOf = (node) => node.getAttribute?.("id") ?? "";

function patchAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function patchChildren(old, fresh) {
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((node) => node.nodeName === child.nodeName && idOf(node) === idOf(child));
    return [at < 0 ? null : spare.splice(at, 1)[0], child];
  });
  for (const node of spare) node.remove();
  // Moving an element would take its focus, so text gives way to it.
  let place = old.firstChild;
  for (const [kept, child] of pairs) {
    if (kept instanceof Element) while (place !== kept && !(place instanceof Element)) place = place.nextSibling;
    if (kept && kept === place) place = place.nextSibling;
    else old.insertBefore(kept ?? child, place);
    if (kept) patch(kept, child);
  }
}

export function patch(old, fresh) {
  if (!(old instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (!unsent.has(old)) {
    patchAttributes(old, fresh);
    patchChildren(old, fresh);
    if (old instanceof HTMLFormElement) old.reset(); // Controls show their attributes only once they are reset.
  }
}
