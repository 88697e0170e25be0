import { Fragment, type JSX } from "preact";
import { engine } from "../engine/engine.ts";
import { changeSettings, settings } from "../storage/settings.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { closeDialog } from "../ui/dialogs.ts";
import { Segments, Switch } from "../ui/fields.tsx";
import { SHORTCUTS } from "./keys.ts";
import { isReadyOffline } from "./offline.ts";

export function SettingsDialog(): JSX.Element {
  const { theme, numbers, tapTwice } = settings.value;
  return (
    <Dialog title="Settings and keys" onClose={closeDialog}>
      <Segments
        label="Theme"
        value={theme}
        options={[
          ["system", "As the device"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
        onChange={(chosen) => changeSettings({ theme: chosen })}
      />
      <div class="stack">
        <Switch
          label="Move numbers on stones, in five in a row"
          value={numbers}
          onChange={(on) => changeSettings({ numbers: on })}
        />
        <Switch
          label="On a touch screen, tap once to aim and again to play"
          value={tapTwice}
          onChange={(on) => changeSettings({ tapTwice: on })}
        />
      </div>
      <dl class="keys">
        {SHORTCUTS.map(({ shown, does }) => (
          <Fragment key={shown}>
            <dt>
              {shown.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </Fragment>
        ))}
      </dl>
      <p class="muted">
        flipfive {engine.info.version}. {isReadyOffline.value && "Every game works offline."}
      </p>
    </Dialog>
  );
}
