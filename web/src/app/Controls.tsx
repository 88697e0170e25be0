import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  FlipVertical2,
  RotateCw,
} from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { mirror, turn } from "../board/geometry.ts";
import { back, forward, toEnd, toStart } from "../study/navigation.ts";
import { current, orientation } from "../study/state.ts";
import { IconButton } from "../ui/Button.tsx";
import { inform } from "../ui/notices.ts";
import { canNavigate, pick } from "./scene.ts";

export function turnBoard(): void {
  orientation.value = turn(orientation.peek());
}

export function Controls(): JSX.Element {
  const { node } = current.value;
  const noBack = !canNavigate.value || !node.parent;
  const noForward = !canNavigate.value || node.children.length === 0;
  return (
    <div class="card controls" role="group" aria-label="Board controls">
      <IconButton icon={RotateCw} label="Turn the board" shortcut="F" onClick={turnBoard} />
      <IconButton
        icon={FlipVertical2}
        label="Mirror the board"
        onClick={() => (orientation.value = mirror(orientation.peek()))}
      />
      <IconButton
        icon={ChevronFirst}
        label="First move"
        shortcut="Home"
        disabled={noBack}
        onClick={toStart}
      />
      <IconButton icon={ChevronLeft} label="Back" shortcut="←" disabled={noBack} onClick={back} />
      <IconButton
        icon={ChevronRight}
        label="Forward"
        shortcut="→"
        disabled={noForward}
        onClick={forward}
      />
      <IconButton
        icon={ChevronLast}
        label="Last move"
        shortcut="End"
        disabled={noForward}
        onClick={toEnd}
      />
      <TypedMove />
    </div>
  );
}

function TypedMove(): JSX.Element {
  const [text, setText] = useState("");
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const point = text.trim().toUpperCase();
        if (point && !pick(point)) inform(`${point} cannot be played now.`);
        setText("");
      }}
    >
      <input
        id="typed-move"
        aria-label="Type a move"
        title="Type a move (M)"
        placeholder="Move"
        autocomplete="off"
        autocapitalize="characters"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </form>
  );
}
