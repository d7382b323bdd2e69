// Whether the game can be won, or a board game's figures, from an engine of their own.

import { button, byId, element } from "../../scripts/dom.js";
import type { Figures, Findings, Location, Script } from "../engine/calls.ts";
import { Engine, Refusal } from "../engine/engine.ts";
import type { Payload } from "../payload.ts";
import { announce, enginesSentence, link, sentence } from "../widgets.ts";
import { language, words } from "../words.ts";
import type { Workshop } from "../workshop.ts";

/** In seconds. */
const LONG_SEARCH = 60;
const MOST_ROWS = 1000;

type Tone = "good" | "mixed" | "bad" | "open";

interface Hooks {
  play(script: Script): void;
  showFigures(): void;
}

export class Verdict {
  #engine: Engine;
  #workshop: Workshop;
  #hooks: Hooks;

  constructor(payload: Payload, workshop: Workshop, hooks: Hooks) {
    this.#engine = new Engine(payload);
    this.#workshop = workshop;
    this.#hooks = hooks;
  }

  clear() {
    this.#show("open", "", []);
    byId("figures-pane").replaceChildren();
  }

  /** At every edit. */
  outdate(status = words.working) {
    this.#engine.cancel();
    byId("studio").classList.add("stale");
    byId("verdict-status").textContent = status;
    // Its lines and commands are those of another text.
    byId("verdict-details").inert = true;
  }

  /** `spoken` is the language of the commands. */
  async refresh(spoken: string, seconds?: number) {
    this.outdate();
    const request = { files: this.#workshop.keeper.files, language: spoken, seconds };
    try {
      const found = await this.#engine.call("verdict", request);
      if ("plot" in found) this.#showFigures(found);
      else this.#showSolution(found, spoken, seconds === undefined);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#show("open", words.noVerdict, [item(enginesSentence(asSentence(error.message)))]);
    }
    byId("studio").classList.remove("stale");
    byId("verdict-status").textContent = "";
    byId("verdict-details").inert = false;
  }

  #show(tone: Tone, headline: string, details: HTMLElement[]) {
    byId("verdict").dataset.tone = tone;
    announce(byId("verdict-headline"), headline);
    byId("verdict-details").replaceChildren(...details);
  }

  #showSolution({ solution, coverage }: Findings, language: string, wasBrief: boolean) {
    const { verdict, seed, walkthrough, losing_seed, dead_ends, reason, location } = solution;
    const play = (label: string, seed: string, lines: string[]) =>
      link(label, () => this.#hooks.play({ seed, language, lines }));
    const fault = (at: Location | null) =>
      at ? [link(words.showLine, () => this.#workshop.reveal(at))] : [];
    const details = [];
    if (seed)
      details.push(item(play(words.playWalkthrough(walkthrough.length), seed, walkthrough)));
    if (reason) {
      const losing = losing_seed ? [play(words.playLayout, losing_seed, [])] : [];
      details.push(item(enginesSentence(asSentence(reason)), ...losing, ...fault(location)));
    }
    for (const { commands, seed, mistake, reason, location } of dead_ends) {
      const told = enginesSentence(asSentence(`${mistake}: ${reason}`));
      details.push(item(told, play(words.playDeadEnd, seed, commands), ...fault(location)));
    }
    for (const { id, reachable } of solution.endings) {
      if (reachable === false && verdict !== "unwinnable")
        details.push(item(...sentence(words.unreachable(id))));
    }
    if (verdict === "unknown" || (seed && coverage !== "complete")) {
      const couldGoOn = wasBrief && (!seed || coverage === "partial");
      const more = couldGoOn
        ? [link(words.searchLonger, () => this.refresh(language, LONG_SEARCH))]
        : [];
      details.push(
        item(seed && coverage !== "complete" ? words.doubts[coverage] : words.notShown, ...more),
      );
    }
    const isSafe = seed && coverage === "complete";
    const stuck = dead_ends[0] ? words.deadEnds(dead_ends.length) : isSafe ? words.noDeadEnd : "";
    const tone = {
      winnable: dead_ends[0] ? "mixed" : "good",
      sometimes: "mixed",
      unwinnable: "bad",
      unknown: "open",
    } as const;
    this.#show(tone[verdict], `${words.verdicts[verdict]} ${stuck}`.trim(), details);
  }

  #showFigures({ exact, simulated, plot }: Figures) {
    const number = (value: number) => value.toLocaleString(language, { maximumFractionDigits: 2 });
    const longest = "lengths" in exact ? exact.lengths.at(-1) : null;
    const headline =
      "starter_wins" in exact
        ? words.perfectPlay(exact.starter_wins)
        : words.meanTurns(longest?.length ?? 0, number(longest?.mean ?? 0));
    const rows =
      "lengths" in simulated
        ? simulated.lengths
            .slice(0, MOST_ROWS)
            .map((row) => [row.length, row.mean, row.exact].map(number))
        : simulated.matches.map((row) => [
            row.starter,
            row.opponent,
            `${number(100 * row.rate)} %`,
          ]);
    const cells = (tag: "th" | "td", texts: string[]) =>
      element(
        "tr",
        "",
        texts.map((text) => element(tag, "", [text])),
      );
    const table = element("table", "", [
      element("caption", "", [words.simulatedGames(number(simulated.games))]),
      cells("th", "lengths" in simulated ? words.ludoColumns : words.matchColumns),
      ...rows.map((row) => cells("td", row)),
    ]);
    const src = `data:image/svg+xml,${encodeURIComponent(plot)}`;
    const picture = (alt: string) => Object.assign(element("img", "plot"), { src, alt });
    byId("figures-pane").replaceChildren(picture(words.plot), table);
    this.#show("open", headline, [
      item(button("thumbnail", [picture(""), words.showFigures], this.#hooks.showFigures)),
    ]);
  }
}

function item(...parts: (Node | string)[]) {
  return element(
    "li",
    "",
    parts.flatMap((part) => [part, " "]),
  );
}

function asSentence(clause: string) {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}
