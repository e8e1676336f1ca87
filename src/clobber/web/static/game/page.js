// A game: `#/game/ID`, `#/game/ID/join/INVITATION` or `#/game/ID/review`. With no ID it is the
// front page, whose game is saved, and gets its address, at the first move.

import { ask, link } from "../link.js";
import { complain, tell } from "../notices.js";
import { bookmark, route } from "../routes.js";
import { recall } from "../settings.js";
import { _ } from "../words.js";
import { newKey } from "./setup.js";
import { Table } from "./table.js";

/** @import {Game, Page} from "../types.js" */

/** @type {Page} */
export async function gamePage(main, [id, mode, invitation], signal) {
  const draft = { key: newKey(), draft: true, name: recall("name", "") };
  /** @type {Table | null} */
  let table = null;
  /** @type {string | undefined} */
  let expected = id;
  const watch = () =>
    id ? ask("watch", { game: id }, { signal }) : ask("create", draft, { signal });
  /** @type {Game | null} */
  let latest = null;

  function update() {
    if (!latest || latest.id !== expected) return;
    table ??= new Table(main, latest, signal, mode === "join" ? invitation : undefined);
    table.receive(latest);
    if (!id && (latest.step || latest.ending)) {
      id = latest.id;
      bookmark(route("game", id));
    }
  }
  link.onNews = (message) => {
    if (message.trouble === "storage") {
      tell(_("The computer's move could not be saved. Is the disk full? Trying again…"));
    }
    latest = message.game ?? latest;
    if (message.game) update();
  };
  signal.addEventListener("abort", () => {
    link.onNews = link.resume = null;
    ask("watch", { game: null }).catch(complain);
  });
  expected = (await watch()) ?? id;
  link.resume = () => watch().catch(complain);
  if (!table) update();
  const shown = /** @type {Table | null} */ (table);
  if (mode === "review") shown?.review().catch(complain);
  if (!id) await shown?.offerEarlierGame();
}
