// The open project. Every change passes through here, and none is lost.
//
// The database is written a moment after a keystroke, so until then the project also stands in a
// draft, which is written at once. The next visit takes up any draft that is left.

import { difference } from "../editor/places.ts";
import type { Files } from "../engine/calls.ts";
import { notesIn, readNote, writeNote } from "./notes.ts";
import { isSame } from "./shelf.ts";
import type { Project, Shelf, Version } from "./shelf.ts";

/** In milliseconds of typing. */
const BETWEEN_VERSIONS = 5 * 60_000;
/** In characters. One edit that removes or replaces more gets a version of its own. */
const LARGE_LOSS = 200;

interface Draft {
  project: Project;
  base: Project["stamp"] | null;
}

interface Listener {
  /** Another project is open. */
  opened(): void;
  /** Another tab has changed or deleted this one, which had nothing unsaved. */
  overtaken(): void;
  /** Two tabs have changed it at once, and this one goes on in a copy. */
  split(): void;
  /** What is stored, or at risk, has changed. */
  stored(): void;
}

export class Keeper {
  readonly shelf: Shelf;
  project!: Project;
  #listener: Listener;
  #tab = newId();
  #count = 0;
  /** The last state of the project that the database has. */
  #base: Project["stamp"] | null = null;
  /** The last one that it was offered. */
  #offered: Project["stamp"] | null = null;
  #lastVersionAt = 0;
  /** The files of each project as they were last downloaded. */
  #downloaded = new Map<string, Files>();
  /** The projects that the browser would not store. */
  #refused = new Map<string, Project>();
  #work: Promise<unknown> = Promise.resolve();
  #otherTabs = new BroadcastChannel("textovka-studio");

  constructor(shelf: Shelf, listener: Listener) {
    this.shelf = shelf;
    this.#listener = listener;
  }

  get files() {
    return this.project.files;
  }

  get isStored() {
    return !this.#refused.has(this.project.id);
  }

  /** The projects that closing the page would lose. */
  get atRisk() {
    const isLost = ({ id, files, isDeleted }: Project) =>
      !isDeleted && this.#downloaded.get(id) !== files;
    return [...this.#refused.values()].filter(isLost);
  }

  /** Opens the project of the last visit, or else a new one. */
  async begin(starter: Files) {
    await this.#takeUpDrafts();
    const kept = (await this.shelf.projects()).filter(({ isDeleted }) => !isDeleted);
    const wanted = readNote("open", "sessionStorage") ?? readNote("open");
    const last = kept.find(({ id }) => id === wanted) ?? kept[0];
    await (last ? this.open(last.id) : this.create(starter));
    const catchUp = () => void this.#inTurn(() => this.#catchUp());
    this.#otherTabs.addEventListener("message", catchUp);
    addEventListener("focus", catchUp);
  }

  open(id: string) {
    return this.#inTurn(async () => {
      const project = await this.shelf.get(id);
      if (project) this.#turnTo(project, project.stamp);
    });
  }

  async create(files: Files) {
    await this.#inTurn(async () =>
      this.#turnTo(this.#stamped({ id: newId(), title: "", files }), null),
    );
    await this.#write({});
  }

  /** For typing. */
  edit(files: Files) {
    const isLoss = lengthLost(this.files, files) > LARGE_LOSS;
    if (isLoss || Date.now() - this.#lastVersionAt > BETWEEN_VERSIONS)
      void this.keepVersion("typing");
    void this.#write({ files });
  }

  /** For any other change. */
  replace(files: Files) {
    void this.keepVersion("change");
    void this.#write({ files });
  }

  /** It gets no stamp: a tab that only looks on learns the title too, and has changed nothing. */
  retitle(title: string) {
    if (title === this.project.title) return;
    const { id } = (this.project = { ...this.project, title });
    void this.#inTurn(async () => {
      await this.shelf.retitle(id, title);
      const refused = this.#refused.get(id);
      if (refused) this.#refused.set(id, { ...refused, title });
      this.#listener.stored();
    });
    this.#listener.stored();
  }

  keepVersion(reason: Version["reason"]) {
    const { id: project, files } = this.project;
    const at = (this.#lastVersionAt = Math.max(Date.now(), this.#lastVersionAt + 1));
    return this.#inTurn(() => this.shelf.addVersion({ id: newId(), project, at, reason, files }));
  }

  versions() {
    return this.#inTurn(() => this.shelf.versions(this.project.id));
  }

  projects() {
    return this.#inTurn(() => this.shelf.projects());
  }

  /** A deleted project stays on the shelf until it is erased. */
  setDeleted(id: string, isDeleted: boolean) {
    if (id === this.project.id) return this.#write({ isDeleted });
    return this.#inTurn(async () => {
      const project = await this.shelf.get(id);
      if (project) await this.#put(this.#stamped({ ...project, isDeleted }), project.stamp);
    });
  }

  erase(id: string) {
    this.#refused.delete(id);
    for (const draft of notesIn(`draft/${id}`)) writeNote(draft, null);
    writeNote(`game/${id}`, null);
    return this.#inTurn(() => this.shelf.erase(id));
  }

  noteDownload({ id, files }: Project) {
    this.#downloaded.set(id, files);
    this.#listener.stored();
  }

  #turnTo(project: Project, base: Draft["base"]) {
    // A key may have been pressed while the other project was being fetched.
    if (this.project && this.project.stamp !== this.#offered) {
      const last = { project: this.project, base: this.#base };
      void this.#inTurn(() => this.#put(last.project, last.base));
    }
    [this.project, this.#offered] = [project, project.stamp];
    [this.#base, this.#lastVersionAt] = [base, 0];
    this.#noteOpen();
    this.#listener.opened();
  }

  #noteOpen() {
    writeNote("open", this.project.id);
    writeNote("open", this.project.id, "sessionStorage");
  }

  #stamped(project: Omit<Project, "stamp" | "changedAt">): Project {
    return { ...project, changedAt: Date.now(), stamp: [this.#tab, ++this.#count] };
  }

  #write(change: Partial<Project>) {
    this.project = this.#stamped({ ...this.project, isDeleted: false, ...change });
    writeNote(draftName(this.project), { project: this.project, base: this.#base });
    return this.#inTurn(() => this.#store());
  }

  async #store() {
    const project = this.project;
    if (project.stamp === this.#offered) return;
    this.#offered = project.stamp;
    const outcome = await this.#put(project, this.#base);
    if (outcome === "stored") this.#base = project.stamp;
    if (outcome !== "conflict") return;
    this.#base = null;
    void this.#write({ id: newId(), isCopy: true });
    writeNote(draftName(project), null);
    this.#noteOpen();
    this.#listener.split();
  }

  async #put(project: Project, base: Draft["base"]) {
    const outcome = await this.shelf.put(project, base);
    if (outcome === "refused") this.#refused.set(project.id, project);
    else this.#refused.delete(project.id);
    if (outcome === "stored") {
      const isOutdated = this.project?.id === project.id && this.project.stamp !== project.stamp;
      if (!isOutdated) writeNote(draftName(project), null);
      this.#otherTabs.postMessage(null);
    }
    if (this.project) this.#listener.stored();
    return outcome;
  }

  async #catchUp() {
    const found = await this.shelf.get(this.project.id);
    const isSaved = this.project.stamp === this.#offered && this.isStored;
    if (!found || !isSaved || `${found.stamp}` === `${this.#base}`) return;
    const isNews = !isSame(found.files, this.files) || found.isDeleted;
    this.project = isNews ? found : { ...found, files: this.files };
    this.#base = this.#offered = found.stamp;
    if (isNews) this.#listener.overtaken();
  }

  async #takeUpDrafts() {
    const drafts = notesIn("draft").flatMap((name) => readNote<Draft>(name) ?? []);
    drafts.sort((one, other) => one.project.changedAt - other.project.changedAt);
    for (const { project, base } of drafts) {
      const found = await this.shelf.get(project.id);
      const isKnown = found && isSame(found.files, project.files);
      let outcome = isKnown ? "stored" : await this.#put(project, base);
      if (outcome === "conflict")
        outcome = await this.#put({ ...project, id: newId(), isCopy: true }, null);
      if (outcome === "stored") writeNote(draftName(project), null);
    }
  }

  #inTurn<T>(job: () => Promise<T>) {
    const done = this.#work.then(job);
    this.#work = done.catch(() => {});
    return done;
  }
}

function draftName({ id, stamp: [tab] }: Project) {
  return `draft/${id}/${tab}`;
}

/** `crypto.randomUUID` is missing on a host without HTTPS. */
function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) ?? "";
}

function lengthLost(before: Files, after: Files) {
  const changed = Object.entries(before.texts).filter(([path, text]) => text !== after.texts[path]);
  const changes = changed.map(([path, text]) => difference(text, after.texts[path] ?? ""));
  return changes.reduce((sum, { from, to }) => sum + to - from, 0);
}
