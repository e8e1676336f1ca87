// Where the games come from.

import { fill, h } from "../dom.js";
import { route, setTitle } from "../routes.js";
import { linkButton } from "../widgets.js";
import { _ } from "../words.js";

/** @type {import("../types.js").Page} */
export function aboutPage(main) {
  const title = _("Where Clobber comes from");
  setTitle(title);
  const sections = [
    [
      _("A young game"),
      _(
        "Three mathematicians invented Clobber in 2001: Michael Albert, J. P. Grossman and Richard Nowakowski. Its rules take a minute to learn, and a game never ends in a draw.",
      ),
    ],
    [
      _("Why mathematicians like it"),
      _(
        "As you play, the stones break up into islands, and each island is a little game of its own. Combinatorial game theory gives every island a value, and adding the values tells who wins. You can see them on the analysis board.",
      ),
    ],
    [
      _("Computers play it too"),
      _(
        "Programs have played Clobber at the Computer Olympiad since 2005, on a 10×10 board. On the usual 5×6 board, a computer has shown that the second player wins with perfect play. But nobody plays perfectly, so do not let that stop you!",
      ),
    ],
    [
      _("Two cousins"),
      _(
        "Ingo Althöfer made two more games from it: Cannibal Clobber in 2003, where you may take your own stones, and San Jego in 2015, where the stones pile up into towers.",
      ),
    ],
  ];
  fill(
    main,
    h(
      "article",
      { class: "prose card" },
      h("h1", {}, title),
      ...sections.flatMap(([heading, text]) => [h("h2", {}, heading), h("p", {}, text)]),
      linkButton(_("How to play"), "learn", route("learn", "move"), "primary"),
    ),
  );
}
