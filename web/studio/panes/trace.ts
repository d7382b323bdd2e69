// A step's trace in words.

import { element } from "../../scripts/dom.js";
import type { Reason, TraceEntry } from "../engine/calls.ts";
import { link, sentence } from "../widgets.ts";
import { words } from "../words.ts";
import type { Workshop } from "../workshop.ts";

export function traceView(trace: TraceEntry[], workshop: Workshop) {
  const entries = trace.flatMap(({ subject, fate, location }) => {
    if ("room" in subject) return [];
    const name = "rule" in subject ? subject.rule : `${subject.exit.room} → ${subject.exit.key}`;
    const head = location ? link(name, () => workshop.reveal(location)) : name;
    return element("li", fate === "reached" ? "ran" : "", [
      head,
      " ",
      ...sentence(told(fate, "exit" in subject)),
    ]);
  });
  return element("ul", "trace", entries[0] ? entries : [element("li", "", [words.trace.none])]);
}

function told(fate: TraceEntry["fate"], isExit: boolean) {
  const { trace } = words;
  const why = (reasons: Reason[]) =>
    reasons.map(({ test, values }) => trace.fails(test, values)).join("; ");
  if (fate === "reached") return isExit ? trace.taken : trace.ran;
  const not = isExit ? trace.shut : trace.notRun;
  if (typeof fate === "string") return `${not}: ${trace[fate]}`;
  if ("part_unmet" in fate) return `${trace.skipped}: ${why(fate.part_unmet)}`;
  return `${not}: ${"unmet" in fate ? why(fate.unmet) : trace.forestalled(fate.forestalled)}`;
}
