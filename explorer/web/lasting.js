// Work that outlasts its tab: a stage's snapshot, and the bulky attachment that goes with it.
// A tab reloads to its own copy. A new tab starts from the copy that was changed last.

const PREFIX = "ranking-explorer-kept-";

/** @param {() => Storage} store A browser may refuse even to name it. @param {string} kind */
function everyOne(store, kind) {
  /** @type {Record<string, string>} */
  const found = {};
  try {
    const start = `${PREFIX}${kind}-`;
    for (const [key, text] of Object.entries(store())) if (key.startsWith(start)) found[key.slice(start.length)] = text;
  } catch {
    // Then nothing was kept.
  }
  return found;
}

/** Gives false if the browser refuses. @param {() => Storage} store @param {string} key @param {string} text */
function put(store, key, text) {
  try {
    if (!text) store().removeItem(PREFIX + key);
    else if (store().getItem(PREFIX + key) !== text) store().setItem(PREFIX + key, text);
    return true;
  } catch {
    return !text;
  }
}

const [own, shared] = [() => sessionStorage, () => localStorage];

export class Lasting {
  attachments = everyOne(own, "attachment");
  #snapshots;

  /** @param {Record<string, string>} snapshots The tab's, which this fills in where it has none. */
  constructor(snapshots) {
    this.#snapshots = snapshots;
    for (const [stage, snapshot] of Object.entries(everyOne(shared, "snapshot"))) {
      if (snapshots[stage]) continue;
      snapshots[stage] = snapshot;
      this.#attach(stage, everyOne(shared, "attachment")[stage] ?? "");
    }
  }

  /** @param {string} stage @param {string} attachment */
  #attach(stage, attachment) {
    this.attachments[stage] = attachment;
    return put(own, `attachment-${stage}`, attachment);
  }

  /**
   * Call before the tab takes the snapshot. Gives false if the browser will not keep it all.
   * @param {string} stage @param {string} snapshot @param {string} [attachment] Absent if it is as it was.
   */
  keep(stage, snapshot, attachment) {
    const attached = attachment === undefined || this.#attach(stage, attachment);
    if (snapshot === (this.#snapshots[stage] ?? "")) return attached;
    const kept = put(shared, `snapshot-${stage}`, snapshot);
    return put(shared, `attachment-${stage}`, this.attachments[stage] ?? "") && kept && attached;
  }
}
