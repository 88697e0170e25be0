// What a user's program does with the package. It runs unchanged in Node and in a page.

import { Board, Engine, type Method, type Params } from "flipfive";

export interface WireRequest {
  id: number | string;
  method: Method;
  params: Params<Method>;
}

export interface PlayedGame {
  moves: string[];
  result: string | null;
}

async function withEngine<T>(use: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = await Engine.create();
  try {
    return await use(engine);
  } finally {
    engine.close();
  }
}

/** Has the engine play both sides to the end. */
export function playGame(game: string, size?: number): Promise<PlayedGame> {
  return withEngine(async (engine) => {
    const board = new Board(game, [], { size });
    while (board.result === null) {
      const level = board.side === "black" ? 10 : 2;
      board.push((await engine.play(board, { level, nodes: 2000, seed: 1 })).move);
    }
    return { moves: board.moves, result: board.result };
  });
}

/** The marked moves of a game of renju in which Black misses a win, and loses. */
export function reviewRecord(): Promise<string[]> {
  const sgf = "(;GM[4]SZ[15]RU[Renju];B[hh];W[cm];B[ih];W[cl];B[jh];W[ck];B[oa];W[cj];B[ci];W[cn])";
  return withEngine(async (engine) => {
    const { games } = await engine.read(new TextEncoder().encode(sgf));
    if (!games[0]?.record) throw new Error("the record was not read");
    const review = await engine.review(games[0].record, { nodes: 3000, seed: 1 });
    return review.moves.filter((step) => step.mark).map((step) => step.move);
  });
}

/** Ends searches that would never end, in each way, and says what came of them. */
export function stopSearches(): Promise<string[]> {
  return withEngine(async (engine) => {
    const events = [];
    const board = new Board("renju", "h8h9");
    const endless = { move_time: 0 };

    const looping = new AbortController();
    for await (const { nodes } of engine.analyse(board, { ...endless, signal: looping.signal })) {
      if (nodes > 1000) looping.abort();
    }
    events.push("the loop ended");

    for await (const { nodes } of engine.analyse(board, endless)) if (nodes > 1000) break;
    events.push("the loop was left");

    const signal = AbortSignal.timeout(100);
    events.push(
      await engine.play(board, { ...endless, signal }).then(String, (e: Error) => e.name),
    );

    const { move } = await engine.play(board, { ...endless, stop: AbortSignal.timeout(100) });
    events.push(board.legalMoves().includes(move ?? "") ? "a legal move" : "no move");

    const { nodes } = await engine.request(
      "analyse",
      { ...board.toJSON(), nodes: 20_000 },
      { signal: new AbortController().signal },
    );
    events.push(nodes >= 20_000 ? "a whole search" : "a short search");
    return events;
  });
}

/** The answer to each request, as JSON-RPC would give its `result`, or its error's message. */
export function answerAll(requests: WireRequest[]): Promise<unknown[]> {
  return withEngine((engine) =>
    Promise.all(
      requests.map(({ method, params }) =>
        engine.request(method, params).catch((error: Error) => error.message),
      ),
    ),
  );
}
