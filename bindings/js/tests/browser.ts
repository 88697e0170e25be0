// Chromium, and a static host with no special headers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join } from "node:path";

import { type Browser, chromium } from "playwright-core";

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript" };

/** Starts the browser that `CHROMIUM` names, or else the one on the PATH. */
export function launchChromium(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  // The headless shell needs a third less CPU time than the whole browser.
  const candidates = ["chromium-headless-shell", "chromium", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  assert.ok(executablePath, "Chromium is not on the PATH, and CHROMIUM does not name it");
  return chromium.launch({ executablePath });
}

export interface Host {
  url: string;
  /** The files sent so far, by path. */
  sent: Map<string, Buffer>;
  close(): void;
}

export async function serve(folder: string): Promise<Host> {
  const sent = new Map<string, Buffer>();
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    readFile(join(folder, path)).then(
      (bytes) => {
        sent.set(path, bytes);
        response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream");
        response.end(bytes);
      },
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, sent, close: () => server.close().closeAllConnections() };
}
