import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { engine } from "../engine/engine.ts";
import { current, noteProgress } from "../study/state.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { download } from "../ui/download.ts";
import { Segments, Select, TextField, Warning } from "../ui/fields.tsx";
import { inform } from "../ui/notices.ts";
import { useAnswer } from "../ui/use-answer.ts";
import { CODE_PAGES } from "./encodings.ts";
import { fileOfRecord, fileOfStudy } from "./save.ts";

const FORMATS = engine.info.formats.filter(({ writes }) => writes);

export function SaveDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { study, record, revision } = current.value;
  const { source } = study;
  const ownFormat = FORMATS.find(({ name }) => name === source?.format && source.options.name);
  const [format, setFormat] = useState(ownFormat?.name ?? "sgf");
  const [isWhole, setWhole] = useState(true);
  const [stem, setStem] = useState(study.name.replace(/\.\w+$/, ""));
  const [codePage, setCodePage] = useState(source?.options.encoding);
  const encoding = format === "lib" ? codePage : undefined;

  const { value: file, error } = useAnswer(
    (signal) =>
      isWhole
        ? fileOfStudy(study, { format, encoding }, signal)
        : fileOfRecord(record, { format, encoding }),
    [study, record, revision, format, encoding, isWhole],
  );
  const losses = file?.losses.join(", ");
  const ownExtension = format === ownFormat?.name && source?.options.name?.match(/\.(\w+)$/)?.[1];
  const extension = ownExtension || FORMATS.find(({ name }) => name === format)?.extensions[0];
  const name = `${stem.trim() || "game"}.${extension ?? "txt"}`;

  const isStudied = [...study.records.values()].some(({ studied }) => studied);
  const assurance = isStudied
    ? "Reviews and progress stay in this browser. Nothing else is left out."
    : "Nothing is left out.";

  function save(): void {
    if (!file) return;
    download(name, file.data);
    if (isWhole && !losses) {
      study.unsaved = false;
      study.name = name;
      noteProgress();
    }
    inform(`Saved ${name} to your downloads.`);
    onClose();
  }

  return (
    <Dialog title="Save to a file" onClose={onClose}>
      <TextField label="Name" value={stem} onChange={setStem} />
      <Select
        label="Format"
        value={format}
        options={FORMATS.map((it) => [it.name, `${it.name}: ${it.description}`])}
        onChange={setFormat}
      />
      {format === "lib" && (
        <Select
          label="Text encoding"
          value={codePage}
          options={[[undefined, "UTF-8"], ...CODE_PAGES]}
          onChange={setCodePage}
        />
      )}
      {study.total > 1 && (
        <Segments
          label="Games"
          value={isWhole}
          options={[
            [true, `All ${study.total.toLocaleString("en")}`],
            [false, "Only this one"],
          ]}
          onChange={setWhole}
        />
      )}
      <Warning text={error} />
      <Warning
        text={
          losses &&
          `This file will leave out: ${losses}.${format === "sgf" ? "" : " SGF holds the most."}`
        }
      />
      <div class="row end">
        <p class="grow muted" role="status">
          {file ? !losses && assurance : !error && "Preparing the file…"}
        </p>
        <Button
          primary
          icon={Download}
          label={losses ? "Save without them" : "Save"}
          disabled={!file}
          onClick={save}
        />
      </div>
    </Dialog>
  );
}
