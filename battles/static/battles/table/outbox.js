// The posts that the site has not yet taken, oldest first. It touches no DOM and makes no request.
//
// A post has a `body`, which holds its idempotency key, so it does not matter if two tabs both send it. Its `kind` is
// "marker" (a tap on a track), "count" (one on the scorecard), "setting" (another change by hand), "undo" or "action".
// A post that the site refused keeps its `refusal`, and holds up the
// rest until the player says what to do: it is never sent again unasked.

const NUMBERS_KEPT = 200;

// `crypto.randomUUID` needs HTTPS, which a hall's network seldom has.
const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Outbox {
  constructor(shelf) {
    this.shelf = shelf;
  }

  get posts() {
    return this.shelf.all("post:").sort((a, b) => a.place - b.place || a.id.localeCompare(b.id));
  }

  // The post to send now, if any.
  get next() {
    const [first] = this.posts;
    return first && !first.refusal ? first : null;
  }

  get refused() {
    const [first] = this.posts;
    return first?.refusal ? first : null;
  }

  // Those that the player still means, and so should see.
  get unsent() {
    return this.posts.filter((post) => !post.withdrawn && !post.refusal);
  }

  // Two taps on a track are two moves, and a count may go back to what it was.
  // Anything else that is already waiting was tapped twice, and counts once.
  add({ fields, seen, kind, moves = [], reopens = "" }) {
    this.moveOn();
    if (!["marker", "count"].includes(kind) && this.unsent.some((post) => post.fields === fields)) return;
    const [id, place] = [freshKey(), (this.posts.pop()?.place ?? 0) + 1];
    this.save({ id, place, kind, moves, reopens, fields, body: `${fields}&seen=${seen}&key=${id}` });
  }

  // The body to send. It names the entries that this phone has logged since, so that it does not clash with them.
  start(post) {
    this.save({ ...post, tried: true });
    const body = new URLSearchParams(post.body);
    for (const number of this.known) if (number > Number(body.get("seen"))) body.append("own", number);
    return body;
  }

  // The site took it. `numbers` are the entries that it made: none if what it asked for was done already.
  logged(id, numbers) {
    const post = this.find(id);
    this.know(numbers);
    if (!post?.withdrawn || post.striking || !numbers.length) return this.drop(id);
    const sends = JSON.stringify({ type: "correct", entry: numbers[numbers.length - 1], with: null });
    this.save({ ...post, striking: true, body: String(new URLSearchParams({ sends, key: `${id}-undone` })) });
  }

  // Marks all that waits as not answered at once, and gives those that were not marked before.
  delay() {
    const fresh = this.unsent.filter((post) => !post.delayed);
    for (const post of fresh) this.save({ ...post, delayed: true });
    return fresh;
  }

  refuse(id, refusal) {
    const post = this.find(id);
    if (post) post.withdrawn ? this.drop(id) : this.save({ ...post, refusal, tried: false });
  }

  // Sends the refused post again with the player's answer, which may hold for all that wait behind it too.
  insist(answer, { all = false } = {}) {
    if (!this.refused) return;
    this.know(this.refused.refusal.rivals ?? []);
    for (const post of all ? this.posts : [this.refused]) {
      this.save({ ...post, refusal: null, insisted: true, delayed: false, body: [post.body, answer].filter(Boolean).join("&") });
    }
  }

  discard({ all = false } = {}) {
    if (this.refused) for (const post of all ? this.posts : [this.refused]) this.drop(post.id);
  }

  // Doing something else dismisses a refusal, unless it asks a question or came too late for the player to expect it.
  moveOn() {
    if (this.refused && !this.refused.refusal.asks && this.posts.length === 1) this.discard();
  }

  // Takes back the latest unsent post, and says whether there was one. An Undo is not taken back by another.
  // A post that has been tried may have arrived unanswered, so it is sent to the end and then struck out.
  takeBack() {
    const post = this.unsent.pop();
    if (!post || post.kind === "undo") return Boolean(post);
    if (!post.tried) this.drop(post.id);
    else if (!post.insisted) this.save({ ...post, withdrawn: true }); // Or it may be several entries.
    return true;
  }

  get known() {
    return this.shelf.read("known") ?? [];
  }

  know(numbers) {
    this.shelf.write("known", [...this.known, ...numbers].slice(-NUMBERS_KEPT));
  }

  find(id) {
    return this.shelf.read(`post:${id}`);
  }

  save(post) {
    this.shelf.write(`post:${post.id}`, post);
  }

  drop(id) {
    this.shelf.remove(`post:${id}`);
  }
}
