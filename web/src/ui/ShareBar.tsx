import type { JSX } from "preact";

interface Share {
  /** The colour of the side that it belongs to. */
  part: "black" | "draw" | "white";
  rate: number;
  text: string;
}

/** A bar that is divided between Black, draws and White. */
export function ShareBar({ shares, label }: { shares: Share[]; label: string }): JSX.Element {
  return (
    <span class="share-bar" role="img" aria-label={label}>
      {shares.map(({ part, rate, text }) => (
        <span key={part} class={part} style={{ flexGrow: rate * 100 }}>
          {rate >= 0.12 && text}
        </span>
      ))}
    </span>
  );
}
