// The strip under the editor: what is wrong or, if nothing is, what to try.

import { button, byId, element } from "../../scripts/dom.js";
import { diagnosticView } from "../editor/editor.ts";
import type { Services } from "../editor/services.ts";
import type { Checked } from "../engine/calls.ts";
import { announce, link, sentence } from "../widgets.ts";
import { words } from "../words.ts";
import type { Workshop } from "../workshop.ts";

export function showProblems(
  { diagnostics, world }: Checked,
  workshop: Workshop,
  services: Services,
) {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  announce(byId("problem-count"), words.problems(errors, diagnostics.length - errors));
  byId("problems").dataset.worst = diagnostics[0]?.severity ?? "none";
  const views = diagnostics.map((diagnostic) => {
    const fixes = diagnostic.fixes.map(({ title }) =>
      Object.assign(
        button("small", sentence(title), () => services.fix(diagnostic, title)),
        { lang: "en" },
      ),
    );
    const place = link(`${diagnostic.file}:${diagnostic.line}`, () => workshop.reveal(diagnostic));
    const severity = element("span", "unseen", [words[diagnostic.severity]]);
    return element("li", diagnostic.severity, [
      severity,
      place,
      " ",
      diagnosticView(diagnostic),
      ...fixes,
    ]);
  });
  const tips = world?.kind === "adventure" ? words.tips : words.boardTips;
  byId("problem-list").replaceChildren(
    ...(views[0] ? views : tips.map((tip) => element("li", "tip", sentence(tip)))),
  );
}
