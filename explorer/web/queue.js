// A tab's edits, numbered, and kept until the stage has acknowledged them.

/** @import { Edit, Entry } from "./types.js" */

export const MOST_BYTES = 800_000; // of edits in one message, which may hold 1 MB

/** What an edit acts on: all of it but its value. @param {Edit} edit */
export const targetOf = (edit) => JSON.stringify({ ...edit, value: undefined });

/** @param {Edit} edit */
export const sizeOf = (edit) => new TextEncoder().encode(JSON.stringify(edit)).length + 100;

export class Queue {
  #sent; // the last number sent down the present line
  #sealed; // the last number ever sent, which a server may have applied as it was

  /** @param {{ acknowledged?: number, entries?: Entry[] }} [saved] From before a reload. */
  constructor({ acknowledged = 0, entries = [] } = {}) {
    this.acknowledged = this.#sent = acknowledged;
    this.entries = entries;
    this.#sealed = acknowledged + entries.length;
  }

  get unsent() {
    return this.#sent < this.acknowledged + this.entries.length;
  }

  /**
   * Only the next value of a drag takes the place of an edit, and only of one that has not left.
   * @param {string} stage @param {Edit} edit @param {number} [gesture]
   * @returns {Entry}
   */
  push(stage, edit, gesture) {
    const last = this.entries.at(-1);
    const open = last && last.number > this.#sealed && gesture !== undefined;
    if (open && last.gesture === gesture && last.stage === stage && targetOf(last.edit) === targetOf(edit)) {
      return Object.assign(last, { edit });
    }
    const entry = { number: this.acknowledged + this.entries.length + 1, stage, edit, gesture };
    this.entries.push(entry);
    return entry;
  }

  /** The next edits to send: in order, and as many as fit in a message. */
  take() {
    let room = MOST_BYTES;
    const taken = [];
    for (const entry of this.entries.slice(this.#sent - this.acknowledged)) {
      room -= sizeOf(entry.edit);
      if (room < 0 && taken.length) break;
      taken.push(entry);
    }
    this.#sent += taken.length;
    this.#sealed = Math.max(this.#sealed, this.#sent);
    return taken;
  }

  /** @param {number} applied The last edit that the stage has applied. */
  acknowledge(applied) {
    if (applied <= this.acknowledged) return;
    this.entries = this.entries.filter((entry) => entry.number > applied);
    this.acknowledged = applied;
    this.#sent = Math.max(this.#sent, applied);
  }

  /** The line was lost, so all that is not acknowledged goes again. */
  rewind() {
    this.#sent = this.acknowledged;
  }
}
