import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_BYTES, Queue } from "../../explorer/web/queue.js";

const set = (field, value) => ({ type: "Set", field, value });
const values = (entries) => entries.map(({ number, edit }) => [number, edit.value]);

test("edits are numbered, leave once, and stay until they are acknowledged", () => {
  const queue = new Queue();
  for (const value of [7, 8, 9]) queue.push("costs", set("miss", value));
  assert.deepEqual(values(queue.take()), [[1, 7], [2, 8], [3, 9]]);
  assert.deepEqual([queue.take(), queue.unsent], [[], false]);
  queue.acknowledge(1);
  queue.rewind();
  assert.deepEqual(values(queue.take()), [[2, 8], [3, 9]]);
  queue.acknowledge(3);
  assert.equal(queue.push("costs", set("miss", 1)).number, 4);
});

test("only successive values of one drag are merged", () => {
  const queue = new Queue();
  queue.push("costs", set("miss", 1), 5);
  queue.push("costs", set("miss", 2), 5);
  queue.push("costs", set("false_alarm", 3), 5);
  queue.push("stopping", set("false_alarm", 4), 5);
  queue.push("stopping", set("false_alarm", 5), 6);
  assert.deepEqual(values(queue.take()), [[1, 2], [2, 3], [3, 4], [4, 5]]);
});

test("an edit that may have arrived is never changed, even after a lost line or a reload", () => {
  const queue = new Queue();
  queue.push("costs", set("miss", 1), 5);
  queue.take();
  queue.rewind();
  queue.push("costs", set("miss", 2), 5);
  const reloaded = new Queue(JSON.parse(JSON.stringify(queue)));
  reloaded.push("costs", set("miss", 3), 5);
  assert.deepEqual(values(reloaded.take()), [[1, 1], [2, 2], [3, 3]]);
});

test("an answer to edits that were to be sent again spares them", () => {
  const queue = new Queue({ acknowledged: 4, entries: [5, 6].map((number) => ({ number, edit: set("miss", number) })) });
  queue.acknowledge(5);
  queue.acknowledge(2);
  assert.deepEqual(values(queue.take()), [[6, 6]]);
});

test("large edits go in several messages", () => {
  const queue = new Queue();
  for (let i = 0; i < 3; i++) queue.push("metrics", set("text", "é".repeat(MOST_BYTES / 5)));
  assert.deepEqual([queue.take().length, queue.take().length], [2, 1]);
});
