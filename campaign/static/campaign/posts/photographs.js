// The photographs chosen for a post. Each goes in a request of its own, so a poor signal costs only the one under way.

import { newKey } from "./draft.js";

const PATIENCE_MS = 180_000;

export class Photographs {
  constructor(picker, list, template) {
    Object.assign(this, { list, template, room: Number(picker.dataset.room), waiting: new Set() });
    picker.addEventListener("change", () => {
      for (const file of picker.files) this.add(file);
      picker.value = "";
    });
  }

  get tooMany() {
    return Math.max(0, this.list.children.length - this.room);
  }

  add(file) {
    const row = this.list.appendChild(this.template.content.firstElementChild.cloneNode(true));
    const chosen = { file, row, key: newKey() };
    this.waiting.add(chosen);
    row.querySelector("input").ariaLabel = `Caption of ${file.name}`;
    row.querySelector("button").addEventListener("click", () => {
      this.waiting.delete(chosen);
      row.remove();
    });
    // One at a time, since a phone has no room for a dozen at full size.
    this.drawing = Promise.resolve(this.drawing).then(() => draw(file, row.querySelector("canvas")));
  }

  // False if the site refused any, which then says why. It throws if the site does not answer.
  async sendTo(address, token, say) {
    const total = this.waiting.size;
    let count = 0;
    for (const chosen of this.waiting) {
      say(`Photograph ${++count} of ${total}…`);
      const { file, row, key } = chosen;
      const body = new FormData();
      body.set("caption", row.querySelector("input").value);
      body.set("photograph", file);
      const headers = { "X-CSRFToken": token, "Idempotency-Key": key };
      const reply = await fetch(address, { method: "POST", body, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
      const error = row.querySelector(".error");
      error.hidden = reply.ok;
      if (reply.ok) {
        this.waiting.delete(chosen);
        row.querySelector("input").disabled = true;
        Object.assign(row.querySelector("button"), { disabled: true, textContent: "Sent" });
      } else {
        error.textContent = (await reply.json()).message;
      }
    }
    return !this.waiting.size;
  }
}

async function draw(file, canvas) {
  const picture = await createImageBitmap(file).catch(() => null); // The site will say what is wrong with it.
  if (!picture) return;
  const side = Math.min(picture.width, picture.height);
  const [left, top] = [(picture.width - side) / 2, (picture.height - side) / 2];
  canvas.getContext("2d").drawImage(picture, left, top, side, side, 0, 0, canvas.width, canvas.height);
  picture.close();
}
