// The labelled controls of forms and panels.

import { type LucideIcon, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { Button } from "./Button.tsx";

export type Options<T> = readonly (readonly [value: T, text: string])[];

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Select<const T>(props: Field<T> & { options: Options<T> }): JSX.Element {
  const { label, value, options, onChange } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onChange={(event) => {
          const option = options[event.currentTarget.selectedIndex];
          if (option) onChange(option[0]);
        }}
      >
        {options.map(([, text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Radio buttons, drawn side by side. */
export function Segments<const T>(props: Field<T> & { options: Options<T> }): JSX.Element {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <div class="segments">
        {props.options.map(([option, text]) => (
          <label key={text}>
            <input
              type="radio"
              name={name}
              checked={option === props.value}
              onChange={() => props.onChange(option)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Switch({ label, value, onChange }: Field<boolean>): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function TextField(
  props: Field<string> & { placeholder?: string; rows?: number; id?: string },
): JSX.Element {
  const ownId = useId();
  const { label, value, placeholder, rows, id = ownId } = props;
  const onInput = (event: { currentTarget: { value: string } }): void =>
    props.onChange(event.currentTarget.value);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {rows ? (
        <textarea {...{ id, value, placeholder, rows, onInput }} />
      ) : (
        <input {...{ id, value, placeholder, onInput }} autocomplete="off" />
      )}
    </div>
  );
}

export function FileButton(props: {
  label: string;
  icon: LucideIcon;
  primary?: boolean;
  onFiles: (files: File[]) => void;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...props} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // The same file can then be chosen again.
          currentTarget.value = "";
          if (files.length > 0) props.onFiles(files);
        }}
      />
    </>
  );
}

/** A problem that is shown where it arose. */
export function Warning({ text }: { text: string | undefined }): JSX.Element | null {
  if (!text) return null;
  return (
    <p class="warning" role="alert">
      <TriangleAlert />
      <span>{text}</span>
    </p>
  );
}
