// The steps of an opening rule.

import type { Action } from "flipfive";
import { counted } from "../engine/phrases.ts";

export function pointsOf(action: Action): string[] {
  if (typeof action === "string" || "declare" in action) return [];
  if ("offer" in action) return action.offer;
  return ["place" in action ? action.place : action.choose];
}

export function actionText(action: Action): string {
  if (typeof action === "string") return action;
  if ("declare" in action) return `declare ${action.declare}`;
  return [...Object.keys(action), ...pointsOf(action)].join(" ");
}

/** A step that leaves no trace on the board, or too little, as the rest of a sentence. */
export function announcement(action: Action): string | undefined {
  if (typeof action === "string") return action === "swap" ? "swapped colours" : "kept its colour";
  if ("declare" in action) return `declared ${counted(action.declare, "fifth move")}`;
  return "choose" in action ? `chose ${action.choose}` : undefined;
}
