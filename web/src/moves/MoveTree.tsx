import { MessageSquareText } from "lucide-preact";
import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { judgementOf } from "../study/judgement.ts";
import { goTo } from "../study/navigation.ts";
import { current } from "../study/state.ts";
import { type MoveNode, pointOf } from "../study/tree.ts";
import { classes } from "../ui/classes.ts";
import "./moves.css";
import { rowsOf } from "./rows.ts";

const DEEPEST_INDENT = 5;

function currentMove(box: HTMLElement): HTMLElement | null {
  return box.querySelector("[aria-current=true]");
}

/** `scrollIntoView` would move the whole page on a phone. */
function scrollToCurrentMove(box: HTMLElement): void {
  const top = currentMove(box)?.offsetTop ?? 0;
  const isVisible = top >= box.scrollTop + 30 && top <= box.scrollTop + box.clientHeight - 60;
  if (!isVisible) box.scrollTop = top - box.clientHeight / 2;
}

export function MoveTree({ showsScores }: { showsScores: boolean }): JSX.Element {
  const { record, node: cursor } = current.value;
  const { root } = record;
  const list = useRef<HTMLDivElement>(null);
  const hadFocus = list.current?.contains(document.activeElement);

  useLayoutEffect(() => {
    const box = list.current;
    if (!box) return;
    if (hadFocus) currentMove(box)?.focus({ preventScroll: true });
    scrollToCurrentMove(box);
    // What appears above the list, such as a review's graph, takes room from it.
    const observer = new ResizeObserver(() => scrollToCurrentMove(box));
    observer.observe(box);
    return () => observer.disconnect();
  }, [cursor]);

  const move = (node: MoveNode, index: number, isMain: boolean): JSX.Element => {
    const { move: played, colour, setup, comment } = node.content;
    const judgement = judgementOf(node);
    const name = played ?? (setup ? "set-up" : "note");
    const number = pointOf(node) ? node.number : undefined;
    return (
      <button
        key={index}
        class={classes("move", colour ?? "neither")}
        aria-label={[number, name, judgement?.spoken].filter(Boolean).join(" ")}
        aria-current={node === cursor}
        tabIndex={node === cursor ? 0 : -1}
        onClick={() => goTo(node)}
      >
        <small>{number}</small> {name}
        {judgement && (
          <b class={judgement.tone} aria-hidden="true">
            {judgement.text}
          </b>
        )}
        {comment && !isMain && <MessageSquareText />}
        {isMain && showsScores && (
          <span class="move-score" aria-hidden="true">
            {node.review?.score}
          </span>
        )}
      </button>
    );
  };

  return (
    <div
      ref={list}
      class="moves"
      role="group"
      aria-label="Moves"
      tabIndex={cursor === root ? 0 : -1}
    >
      {root.content.comment && <p class="comment prose">{root.content.comment}</p>}
      {root.children.length === 0 && <p class="no-moves muted">No moves yet</p>}
      {rowsOf(root, cursor).map(({ depth, nodes, opens, isCut }, row) => {
        const commented = depth === 0 ? nodes.at(-1) : nodes.find((node) => node === cursor);
        const comment = commented?.content.comment;
        return (
          <Fragment key={row}>
            <div
              class={classes(depth === 0 ? "main-line" : "variation", opens && "opens")}
              style={{ "--depth": Math.min(depth, DEEPEST_INDENT) }}
            >
              {nodes.map((node, index) => move(node, index, depth === 0))}
              {isCut && <span class="muted">…</span>}
            </div>
            {comment && <p class="comment prose">{comment}</p>}
          </Fragment>
        );
      })}
    </div>
  );
}
