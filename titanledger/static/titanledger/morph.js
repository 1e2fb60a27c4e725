// Makes part of the page match newer HTML by changing only what differs, so the focus, open folds, scrolling and
// typing stay. Elements are paired by id where they have one, and otherwise by their kind and order. What a script has put
// inside an element with `data-kept` is left alone.

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

function morphChildren(parent, model) {
  const unpaired = [...parent.childNodes];
  const pairs = [...model.childNodes].map((wanted) => {
    const index = unpaired.findIndex((node) => node.nodeName === wanted.nodeName && keyOf(node) === keyOf(wanted));
    return [index < 0 ? null : unpaired.splice(index, 1)[0], wanted];
  });
  // These go first, so that what stays need not be moved past them: moving an element takes its focus away.
  for (const node of unpaired) node.remove();
  pairs.forEach(([kept, wanted], index) => {
    if (kept) morphNode(kept, wanted);
    // For the same reason text gives way to an element, and is put back in its turn.
    while (kept instanceof Element && parent.childNodes[index] instanceof Text) parent.childNodes[index].remove();
    const [node, there] = [kept ?? wanted, parent.childNodes[index] ?? null];
    if (node !== there) parent.insertBefore(node, there);
  });
}

// What was typed in one control must never turn up in another.
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return "";
  if (!node.matches("input, select, textarea")) return node.getAttribute("id") ?? "";
  return [node.id, node.type, node.name, node.matches("[type=radio], [type=checkbox]") ? node.value : ""].join(" ");
}

function morphNode(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== wanted.data) node.data = wanted.data;
  } else if (node.localName === "template") {
    morphAttributes(node, wanted);
    node.content.replaceChildren(wanted.content);
  } else {
    morphControl(node, wanted);
    morphAttributes(node, wanted);
    if (!node.hasAttribute("data-kept")) morphChildren(node, wanted);
  }
}

// A control keeps what the user gave it, unless the site now gives it something else than before.
function morphControl(node, wanted) {
  if (node.defaultChecked !== wanted.defaultChecked) node.checked = wanted.defaultChecked;
  if (node.defaultSelected !== wanted.defaultSelected) node.selected = wanted.defaultSelected;
  if (node.defaultValue !== wanted.defaultValue && node !== document.activeElement) node.value = wanted.defaultValue;
}

function morphAttributes(node, wanted) {
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    value === null ? node.removeAttribute(name) : node.setAttribute(name, value);
  }
}
