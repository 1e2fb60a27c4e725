// Swapping a unit's Titan changes its panel's key. What was meant for the old panel goes to the one in its place.
// A `swap` is the site's word on it: the old and new `keys`, and the `prefixes` of their fields' ids.

const fieldAfter = (id, { prefixes: [old, now] }) => (id?.startsWith(old) ? now + id.slice(old.length) : id);

function formAfter(form, at) {
  const fields = new URLSearchParams(form);
  if (fields.has("at")) fields.set("at", at);
  if (fields.has("sends")) fields.set("sends", JSON.stringify({ ...JSON.parse(fields.get("sends")), at }));
  return String(fields);
}

export function follow(swap, { outbox, view }) {
  const [old, at] = swap.keys;
  for (const post of outbox.posts.filter((each) => each.at === old && !each.tried)) {
    outbox.save({ ...post, at, field: fieldAfter(post.field, swap), fields: formAfter(post.fields, at), body: formAfter(post.body, at) });
  }
  if (view.opened === old) view.opened = at;
  view.picker = fieldAfter(view.picker, swap);
}
