// The browser's database.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { type Sealed, Unreadable } from "./sealed.ts";

/** A sealed study, with what the list of studies shows. */
export interface StudyRow extends Sealed {
  name: string;
  /** In milliseconds since 1970. */
  updated: number;
  unsaved: boolean;
}

/** The first three are keyed by a study's id. */
interface Schema extends DBSchema {
  studies: { key: string; value: StudyRow };
  sources: { key: string; value: Uint8Array | string };
  views: { key: string; value: Sealed };
  collection: { key: "open"; value: Sealed & { files: Uint8Array[] } };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= open().catch((error: unknown) => {
    opened = undefined;
    const isNewer = error instanceof DOMException && error.name === "VersionError";
    throw isNewer ? new Error(`its store ${new Unreadable(true).message}`) : error;
  });
  return opened;
}

async function open(): Promise<IDBPDatabase<Schema>> {
  const db: IDBPDatabase<Schema> = await openDB<Schema>("flipfive", 1, {
    upgrade(empty) {
      for (const name of ["studies", "sources", "views", "collection"] as const) {
        empty.createObjectStore(name);
      }
    },
    // A newer version in another tab wants to upgrade it.
    blocking() {
      db.close();
      opened = undefined;
    },
    terminated() {
      opened = undefined;
    },
  });
  return db;
}
