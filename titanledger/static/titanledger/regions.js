// Keeps the text of each region that the site has sent, so that it need next send only the lines that differ.
// It touches no DOM. sitekit/regions.py is the other end.

const ENVELOPE = "<!-- envelope -->";

export class Regions {
  kept = new Map(); // The hash and the lines, by id.

  // What to send as `X-Regions`, given the id and the hash of each region on the page.
  named(drawn) {
    return drawn.map(([id, hash]) => (this.kept.get(id)?.hash === hash ? `${hash}+` : hash));
  }

  // The regions of a reply, each with its whole `html`.
  unpack({ regions, envelope = "" }) {
    const unpacked = Object.entries(regions).map(([id, { hash, html, patch }]) => {
      const lines = patch?.flatMap((step) => (Array.isArray(step) ? this.kept.get(id).lines.slice(step[0], step[0] + step[1]) : step));
      this.kept.set(id, { hash, lines: lines ?? html.split("\n") });
      return [id, { hash, html: (html ?? lines.join("\n")).split(ENVELOPE).join(envelope) }];
    });
    return Object.fromEntries(unpacked);
  }
}
