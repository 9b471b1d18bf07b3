import assert from "node:assert/strict";
import { test } from "node:test";
import { replay } from "../../explorer/web/board/replay.js";

const cards = [0, 1, 2].map((id) => ({ id, name: `D${id + 1}`, values: [0, 0] }));
const board = { board: "a", cards, offset: 0, total: 3, form: { columnIds: [0, 5] } };
const on = (...edits) => edits.map((edit) => ({ board: "a", ...edit }));

test("unanswered edits show at once, and leave the stage's cards alone", () => {
  const before = structuredClone(cards);
  const now = replay(board, on(
    { type: "Add", card: 3, name: "D4", value: 0.5 },
    { type: "Move", card: 3, value: 1 },
    { type: "SetValue", card: 3, column: 5, value: 0.9 },
    { type: "Remove", card: 1 },
    { type: "Rename", card: 1, value: "gone" },
    { type: "Rename", card: 2, value: "Last" },
  ));
  assert.deepEqual(now.cards.map(({ name, values }) => [name, ...values]), [["D4", 0.5, 0.9], ["D1", 0, 0], ["Last", 0, 0]]);
  assert.deepEqual([now.total, cards], [3, before]);
});

test("another board's edits, and those that leave the window, wait for the stage", () => {
  const edits = on({ type: "Remove", card: 0, board: "b" }, { type: "Move", card: 0, value: 50 }, { type: "Add", card: 9 });
  assert.deepEqual(replay({ ...board, offset: 50, total: 120 }, edits), { cards, total: 121 });
});
