// Sets up the service worker, and offers its updates.

import { signal } from "@preact/signals";
import { hasSearched } from "../engine/engine.ts";
import { settled } from "../storage/autosave.ts";
import { notify } from "../ui/notices.ts";

/** Reversi's weights are fetched after the engine's first answer, or else after this long. */
const LONGEST_WAIT_MS = 30_000;

export const isReadyOffline = signal(false);

function reload(): void {
  void settled().then(() => location.reload());
}

function offerUpdate(run: () => void): void {
  const text = "A new version of flipfive is ready.";
  notify({ kind: "info", text, stays: true, action: { label: "Reload", run } });
}

export async function goOffline(): Promise<void> {
  // Browsers have service workers only on secure pages.
  const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
  if (!workers || import.meta.env.DEV) return;
  workers.addEventListener("message", () => (isReadyOffline.value = true));
  workers.startMessages();
  const registration = await workers.register("service-worker.js");

  const offerIfWaiting = (): void => {
    if (!registration.waiting || !registration.active) return;
    offerUpdate(() => {
      workers.addEventListener("controllerchange", reload);
      // Another tab may have taken the update meanwhile.
      if (registration.waiting) registration.waiting.postMessage("update");
      else reload();
    });
  };
  const watchInstall = (): void =>
    registration.installing?.addEventListener("statechange", offerIfWaiting);
  registration.addEventListener("updatefound", watchInstall);
  watchInstall();
  offerIfWaiting();

  await new Promise<void>((resolve) => {
    hasSearched.subscribe((has) => has && resolve());
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
  (await workers.ready).active?.postMessage("fetch-deferred");
}
