// The earlier versions of the open project.

import { button, element } from "../../scripts/dom.js";
import type { Files } from "../engine/calls.ts";
import { downloadFiles } from "../projects/transfer.ts";
import { closeDialog, showDialog } from "../widgets.ts";
import { when, words } from "../words.ts";
import type { Workshop } from "../workshop.ts";

const MOST_LINES_SHOWN = 30;

export async function showVersions(workshop: Workshop) {
  const { keeper } = workshop;
  const rows = (await keeper.versions()).map(({ at, reason, files }) => {
    const [gained, lost] = [linesOnlyIn(files, keeper.files), linesOnlyIn(keeper.files, files)];
    const quoted = (tag: "ins" | "del", lines: string[]) =>
      lines.slice(0, MOST_LINES_SHOWN).map((line) => element(tag, "", [line]));
    const details = element("details", "entry", [
      element("summary", "", [
        element("strong", "", [when(at)]),
        " ",
        element("small", "", [
          `${words.reasons[reason]} · ${words.differs(gained.length, lost.length)}`,
        ]),
      ]),
      ...quoted("ins", gained),
      ...quoted("del", lost),
    ]);
    const restore = () => {
      closeDialog();
      workshop.replace(files, words.restored(when(at)));
    };
    return element("li", "", [
      details,
      button("small", [words.restore], restore),
      button("small subtle", [words.download], () => downloadFiles(files)),
    ]);
  });
  const keep = () => keeper.keepVersion("asked").then(() => showVersions(workshop));
  showDialog(words.versions, "", [
    element("div", "lead", [
      element("p", "", [words.aboutVersions]),
      button("", [words.keepVersion], keep),
    ]),
    element("ul", "list", rows),
  ]);
}

/** A line that stands more often in `files` counts as many times more. */
function linesOnlyIn(files: Files, other: Files) {
  const linesOf = ({ texts }: Files) => Object.values(texts).flatMap((text) => text.split("\n"));
  const spare = new Map<string, number>();
  for (const line of linesOf(other)) spare.set(line, (spare.get(line) ?? 0) + 1);
  return linesOf(files).filter((line) => {
    const left = spare.get(line) ?? 0;
    spare.set(line, left - 1);
    return left <= 0 && line.trim() !== "";
  });
}
