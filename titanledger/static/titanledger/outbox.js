// The posts that the site has not yet taken, oldest first. It touches no DOM and makes no request.
//
// A post has a `body`, which holds its idempotency key, so it does not matter if two tabs both send it. One whose `kind`
// is "undo" reverses an entry that the site has. One with a `refusal` holds up the rest, and is not sent again.
//
// Each page extends it with `strikingOut(number)`, which gives the fields of a post that reverses that entry.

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

  // Those that the player still means, and so should see.
  get unsent() {
    return this.posts.filter((post) => !post.withdrawn && !post.refusal);
  }

  // `fields` are what it sends, and `seen` is the last entry that the player had seen. The rest is the page's own.
  add({ fields, seen, ...rest }) {
    const [id, place] = [freshKey(), (this.posts.pop()?.place ?? 0) + 1];
    this.save({ ...rest, id, place, fields, body: `${fields}&seen=${seen}&key=${id}` });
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
    const fields = this.strikingOut(numbers[numbers.length - 1]);
    this.save({ ...post, striking: true, body: String(new URLSearchParams({ ...fields, key: `${id}-undone` })) });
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
