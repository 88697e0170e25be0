import {
  ArrowUp,
  ArrowUpToLine,
  Circle,
  MousePointer2,
  Square,
  Trash2,
  Triangle,
  Type,
  Undo2,
  X,
} from "lucide-preact";
import type { JSX } from "preact";
import {
  annotate,
  deleteMove,
  lastDeletion,
  promoteToMainLine,
  promoteVariation,
  undoDeletion,
} from "../study/edits.ts";
import { QUALITIES, type Quality } from "../study/judgement.ts";
import { current } from "../study/state.ts";
import { pointOf, variationStart } from "../study/tree.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Select, TextField } from "../ui/fields.tsx";
import { labelText, tool } from "./marking.ts";

const TOOLS = [
  ["move", MousePointer2, "Play moves"],
  ["label", Type, "Put labels"],
  ["triangle", Triangle, "Put triangles"],
  ["circle", Circle, "Put circles"],
  ["square", Square, "Put squares"],
  ["cross", X, "Put crosses"],
] as const;

const QUALITY_OPTIONS = Object.entries(QUALITIES).map(
  ([quality, { text, spoken }]) => [quality as Quality, `${text} ${spoken}`] as const,
);

/** The comment and marks of the move shown, and its place in the tree. */
export function NotesCard(): JSX.Element {
  const { node } = current.value;
  const point = pointOf(node);
  const isInVariation = Boolean(variationStart(node));
  return (
    <section class="card stack padded" aria-label="Notes">
      <h2>
        {point ? `Move ${node.number}, ${point}` : node.parent ? "This position" : "The start"}
      </h2>
      <TextField
        id="comment"
        label="Comment"
        rows={3}
        value={node.content.comment ?? ""}
        onChange={(comment) => annotate({ comment })}
      />
      <div class="row fill tools" role="group" aria-label="What a click on the board does">
        {TOOLS.map(([name, icon, label]) => (
          <IconButton
            key={name}
            icon={icon}
            label={label}
            pressed={tool.value === name}
            onClick={() => (tool.value = name)}
          />
        ))}
      </div>
      {tool.value === "label" && (
        <TextField
          label="Label text"
          placeholder="A, B, C…"
          value={labelText.value}
          onChange={(text) => (labelText.value = text)}
        />
      )}
      {point && (
        <Select
          label="Judgement"
          value={node.content.quality}
          options={[[undefined, "None"], ...QUALITY_OPTIONS]}
          onChange={(quality) => annotate({ quality })}
        />
      )}
      <div class="row fill">
        <Button
          icon={ArrowUp}
          label="Promote"
          disabled={!isInVariation}
          onClick={promoteVariation}
        />
        <Button
          icon={ArrowUpToLine}
          label="Main line"
          disabled={!isInVariation}
          onClick={promoteToMainLine}
        />
        <Button
          icon={Trash2}
          label="Delete from here"
          shortcut="Delete"
          disabled={!node.parent}
          onClick={deleteMove}
        />
        {lastDeletion.value && (
          <Button icon={Undo2} label="Undo delete" shortcut="U" onClick={undoDeletion} />
        )}
      </div>
    </section>
  );
}
