import { ChartLine } from "lucide-preact";
import type { JSX } from "preact";
import { changeSettings, settings } from "../storage/settings.ts";
import { Button } from "../ui/Button.tsx";
import { Select } from "../ui/fields.tsx";
import { start } from "../ui/notices.ts";
import { startReview } from "./review.ts";

/** Starts a review, with a choice of the milliseconds for each search. */
export function Starter({ label }: { label: string }): JSX.Element {
  return (
    <div class="row fill">
      <Select
        label="Effort"
        value={settings.value.reviewTime}
        options={[
          [50, "Quick"],
          [100, "Normal"],
          [600, "Deep"],
        ]}
        onChange={(reviewTime) => changeSettings({ reviewTime })}
      />
      <Button primary icon={ChartLine} label={label} onClick={() => start(startReview())} />
    </div>
  );
}
