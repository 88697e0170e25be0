import {
  ChartLine,
  Download,
  FolderOpen,
  GraduationCap,
  Library,
  Microscope,
  Plus,
  Settings,
  Share2,
  Swords,
} from "lucide-preact";
import type { JSX } from "preact";
import { capitalised } from "../engine/phrases.ts";
import { mode, MODES } from "../study/state.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { switchMode } from "./modes.ts";

const ICONS = {
  play: Swords,
  analyse: Microscope,
  review: ChartLine,
  explore: Library,
  practise: GraduationCap,
};

export function Header(): JSX.Element {
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" />
        flipfive
      </h1>
      <nav aria-label="Activities">
        {MODES.map((name) => {
          const Icon = ICONS[name];
          return (
            <button key={name} aria-current={mode.value === name} onClick={() => switchMode(name)}>
              <Icon />
              {capitalised(name)}
            </button>
          );
        })}
      </nav>
      <div class="file-actions">
        <Button icon={Plus} label="New" shortcut="G" onClick={() => showDialog("new")} />
        <Button icon={FolderOpen} label="Open" shortcut="O" onClick={() => showDialog("open")} />
        <Button icon={Download} label="Save" shortcut="S" onClick={() => showDialog("save")} />
        <Button icon={Share2} label="Share" onClick={() => showDialog("share")} />
        <IconButton
          icon={Settings}
          label="Settings and keys"
          shortcut="?"
          onClick={() => showDialog("settings")}
        />
      </div>
    </header>
  );
}
