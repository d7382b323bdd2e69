// What is drawn over the text: which of it is prose, and the line that was pointed at.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { DecorationSet } from "@codemirror/view";

export const markProse = StateEffect.define<{ from: number; to: number }[]>();
export const markLine = StateEffect.define<number>();

const PROSE = Decoration.mark({ class: "code-prose", attributes: { spellcheck: "true" } });
const CODE = Decoration.line({ attributes: { spellcheck: "false" } });
const POINTED_AT = Decoration.line({ class: "pointed-at" });

const prose = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const found = effects.find((effect) => effect.is(markProse))?.value;
    const ranges = found
      ?.filter(({ from, to }) => from < to)
      .map(({ from, to }) => PROSE.range(from, to));
    return ranges ? Decoration.set(ranges, true) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** A browser checks a part only of a field that it checks, so it is each line that opts out. */
const onlyInProse = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const starts = [];
  for (let at = viewport.from; at <= viewport.to; at = doc.lineAt(at).to + 1) {
    starts.push(CODE.range(doc.lineAt(at).from));
  }
  return Decoration.set(starts);
});

const pointedAt = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, selection, docChanged }) {
    const start = effects.find((effect) => effect.is(markLine))?.value;
    if (start !== undefined) return Decoration.set(POINTED_AT.range(start));
    return selection || docChanged ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const marks = [
  prose,
  onlyInProse,
  pointedAt,
  EditorView.contentAttributes.of({ spellcheck: "true" }),
];
