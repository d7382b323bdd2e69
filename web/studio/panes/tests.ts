// The project's transcripts, which are replayed after every edit.

import { button, byId, element } from "../../scripts/dom.js";
import type { Script, TestReport } from "../engine/calls.ts";
import { Refusal } from "../engine/engine.ts";
import { announce, enginesSentence, link, onClick } from "../widgets.ts";
import { words } from "../words.ts";
import { isTranscript, stemOf, unusedPath, withTexts } from "../workshop.ts";
import type { Workshop } from "../workshop.ts";

const MOST_FAILURES_SHOWN = 5;

export class Tests {
  #workshop: Workshop;
  #play: (script: Script) => void;

  constructor(workshop: Workshop, play: (script: Script) => void) {
    this.#workshop = workshop;
    this.#play = play;
    onClick("keep-test", () => this.#keep());
  }

  clear() {
    byId("test-list").replaceChildren();
    byId("test-count").replaceChildren();
  }

  /** With `isBroken`, the last results stay, and look stale. */
  async run(isBroken: boolean) {
    byId("studio").classList.toggle("broken", isBroken);
    if (isBroken) return;
    const { texts } = this.#workshop.keeper.files;
    const views = [];
    let failed = 0;
    for (const file of Object.keys(texts).filter(isTranscript).sort()) {
      const report = await this.#test(file, false);
      views.push(this.#view(file, report));
      if (report.failures[0]) failed++;
    }
    byId("test-list").replaceChildren(...views);
    byId("test-count").className = failed ? "count bad" : "count good";
    announce(byId("test-count"), views[0] ? words.testCount(failed, views.length) : "");
  }

  async #test(file: string, accepts: boolean): Promise<TestReport> {
    const { desk, keeper } = this.#workshop;
    try {
      return await desk.callFresh("test", { text: keeper.files.texts[file] ?? "", accepts });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const complaint = { line: 1, message: error.message, help: null };
      return {
        commands: 0,
        updated: null,
        failures: [{ complaint, expected: null, actual: null }],
      };
    }
  }

  /** `engine test` finds a transcript of this name by itself. */
  async #keep() {
    const { desk, keeper } = this.#workshop;
    const text = await desk.call("record", {});
    const file = unusedPath(
      keeper.files,
      (number) => `${stemOf(keeper.files.main)}-${number}.transcript`,
    );
    this.#workshop.replace(withTexts(keeper.files, { [file]: text }), words.testKept(file));
  }

  async #accept(file: string) {
    // The button is about to go.
    byId("tests-pane").focus();
    const { updated } = await this.#test(file, true);
    if (updated)
      this.#workshop.replace(
        withTexts(this.#workshop.keeper.files, { [file]: updated }),
        words.accepted,
      );
  }

  #view(file: string, { commands, failures }: TestReport) {
    const { desk, keeper } = this.#workshop;
    const open = (line: number) => () => this.#workshop.reveal({ file, line, column: 1 });
    const play = async () =>
      this.#play(await desk.call("typed", { text: keeper.files.texts[file] ?? "" }));
    const canAccept = failures.some(({ expected }) => expected !== null);
    const head = element("div", "test-head", [
      link(file, open(1)),
      element("span", "", [failures[0] ? words.testFails : words.testPasses(commands)]),
      ...(canAccept ? [button("small", [words.accept], () => this.#accept(file))] : []),
      button("small", [words.play], play),
    ]);
    const quoted = (label: string, text: string | null) =>
      text === null ? [] : [element("dt", "", [label]), element("dd", "", [text.trim()])];
    const shown = failures
      .slice(0, MOST_FAILURES_SHOWN)
      .map(({ complaint, expected, actual }) =>
        element("div", "failed", [
          link(words.line(complaint.line), open(complaint.line)),
          " ",
          enginesSentence(complaint.message),
          element("dl", "", [...quoted(words.expected, expected), ...quoted(words.actual, actual)]),
        ]),
      );
    return element("li", failures[0] ? "bad" : "good", [head, ...shown]);
  }
}
