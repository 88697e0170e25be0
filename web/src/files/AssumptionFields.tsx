import type { JSX } from "preact";
import { engine, gameInfo } from "../engine/engine.ts";
import type { Assumptions } from "../study/study.ts";
import { Select } from "../ui/fields.tsx";
import { CODE_PAGES } from "./encodings.ts";

interface Props {
  value: Assumptions;
  onChange: (value: Assumptions) => void;
}

const UNSET = [undefined, "Automatic"] as const;

export function AssumptionFields({ value, onChange }: Props): JSX.Element {
  const sizes = value.game ? gameInfo(value.game).sizes : [];
  return (
    <div class="row fill">
      <Select
        label="Game"
        value={value.game}
        options={[UNSET, ...engine.info.games.map(({ name, title }) => [name, title] as const)]}
        onChange={(game) => onChange({ ...value, game, size: undefined })}
      />
      <Select
        label="Size"
        value={value.size}
        options={[UNSET, ...sizes.map((size) => [size, `${size}×${size}`] as const)]}
        onChange={(size) => onChange({ ...value, size })}
      />
      <Select
        label="Text encoding"
        value={value.encoding}
        options={[UNSET, ...CODE_PAGES]}
        onChange={(encoding) => onChange({ ...value, encoding })}
      />
    </div>
  );
}
