// Projects and their versions in the browser's database. What it refuses is kept in memory.

import { openDB } from "idb";
import type { DBSchema, IDBPDatabase } from "idb";
import type { Files } from "../engine/calls.ts";

export interface Project {
  readonly id: string;
  /** The world's title when it last had no errors. */
  readonly title: string;
  readonly files: Files;
  readonly changedAt: number;
  /** The tab that wrote this state, and how many it had written before. */
  readonly stamp: readonly [tab: string, count: number];
  readonly isDeleted?: boolean;
  /** Whether it was split off because two tabs changed one project. */
  readonly isCopy?: boolean;
}

export interface Version {
  readonly id: string;
  readonly project: string;
  readonly at: number;
  readonly reason: "typing" | "change" | "asked";
  readonly files: Files;
}

interface Schema extends DBSchema {
  projects: { key: string; value: Project };
  versions: { key: string; value: Version; indexes: { project: string } };
}

/** Past this, older versions that the author did not ask for are thinned out. */
const MOST_VERSIONS = 60;
const NEWEST_SPARED = 20;

export class Shelf {
  #database: IDBPDatabase<Schema> | null = null;
  #unstored = new Map<string, Project>();
  #unstoredVersions: Version[] = [];

  static async open() {
    const shelf = new Shelf();
    try {
      shelf.#database = await openDB<Schema>("textovka-studio", 1, {
        upgrade(database) {
          database.createObjectStore("projects", { keyPath: "id" });
          database
            .createObjectStore("versions", { keyPath: "id" })
            .createIndex("project", "project");
        },
      });
    } catch {
      // The first `put` says so.
    }
    return shelf;
  }

  isStored(id: string) {
    return !this.#unstored.has(id);
  }

  async get(id: string) {
    return this.#unstored.get(id) ?? (await this.#try((database) => database.get("projects", id)));
  }

  /** The latest first. */
  async projects() {
    const stored = (await this.#try((database) => database.getAll("projects"))) ?? [];
    const all = [...stored.filter(({ id }) => this.isStored(id)), ...this.#unstored.values()];
    return all.sort((one, other) => other.changedAt - one.changedAt);
  }

  /** Writes nothing if the database has a state that is neither `base` nor from the same tab. */
  async put(project: Project, base: Project["stamp"] | null) {
    const outcome = await this.#try(async (database) => {
      const { store, done } = database.transaction("projects", "readwrite");
      const write = async () => {
        const found = (await store.get(project.id))?.stamp;
        if (found && `${found}` !== `${base}` && found[0] !== project.stamp[0]) return "conflict";
        // Another tab may take up a draft that its own tab has just overtaken.
        const isPassed = found?.[0] === project.stamp[0] && found[1] > project.stamp[1];
        if (!isPassed) await store.put(project);
        return "stored";
      };
      return (await Promise.all([write(), done]))[0];
    });
    if (outcome) this.#unstored.delete(project.id);
    else this.#unstored.set(project.id, project);
    return outcome ?? "refused";
  }

  async retitle(id: string, title: string) {
    const unstored = this.#unstored.get(id);
    if (unstored) this.#unstored.set(id, { ...unstored, title });
    await this.#try((database) => {
      const { store, done } = database.transaction("projects", "readwrite");
      const written = store.get(id).then((found) => found && store.put({ ...found, title }));
      return Promise.all([written, done]);
    });
  }

  async erase(id: string) {
    for (const version of await this.versions(id)) await this.#drop(version);
    this.#unstored.delete(id);
    await this.#try((database) => database.delete("projects", id));
  }

  /** The latest first. */
  async versions(project: string) {
    const stored = await this.#try((database) =>
      database.getAllFromIndex("versions", "project", project),
    );
    const unstored = this.#unstoredVersions.filter((version) => version.project === project);
    return [...(stored ?? []), ...unstored].sort((one, other) => other.at - one.at);
  }

  async addVersion(version: Version) {
    const older = await this.versions(version.project);
    const same = older[0] && isSame(older[0].files, version.files) ? older[0] : null;
    if (same && version.reason !== "asked") return;
    if (!(await this.#try((database) => database.put("versions", version)))) {
      this.#unstoredVersions.push(version);
    }
    const dropped = same ?? (older.length >= MOST_VERSIONS ? leastMissed(older) : null);
    if (dropped) await this.#drop(dropped);
  }

  async #drop({ id }: Version) {
    this.#unstoredVersions = this.#unstoredVersions.filter((version) => version.id !== id);
    await this.#try((database) => database.delete("versions", id));
  }

  /** `undefined` if there is no database, or it is full or fails. */
  async #try<T>(use: (database: IDBPDatabase<Schema>) => Promise<T>) {
    try {
      return this.#database ? await use(this.#database) : undefined;
    } catch {
      return undefined;
    }
  }
}

/** The one that is nearest in time to the version before it. */
function leastMissed(versions: Version[]) {
  const gaps = versions.map((version, place) => ({
    version,
    gap: version.at - (versions[place + 1]?.at ?? -Infinity),
  }));
  const spare = gaps.slice(NEWEST_SPARED).filter(({ version }) => version.reason !== "asked");
  return spare.sort((one, other) => one.gap - other.gap)[0]?.version;
}

export function isSame(one: Files, other: Files) {
  const paths = Object.keys({ ...one.texts, ...other.texts });
  return one.main === other.main && paths.every((path) => one.texts[path] === other.texts[path]);
}
