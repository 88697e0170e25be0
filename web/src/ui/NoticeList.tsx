import { Info, TriangleAlert, X } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "./Button.tsx";
import { dismiss, notices } from "./notices.ts";

export function NoticeList(): JSX.Element {
  return (
    <section class="notices" aria-label="Messages" aria-live="polite">
      {notices.value.map((notice) => (
        <div
          key={notice.text}
          class={`notice ${notice.kind}`}
          role={notice.kind === "problem" ? "alert" : undefined}
        >
          {notice.kind === "problem" ? <TriangleAlert /> : <Info />}
          <p>{notice.text}</p>
          {notice.action && (
            <button
              class="button"
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </section>
  );
}
