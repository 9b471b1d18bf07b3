// The widget for each kind of part in explorer/stage.

import { board } from "../board/board.js";
import { ask, download, link, menu, press } from "./buttons.js";
import { chart } from "./chart.js";
import { address, feedback } from "./exercise.js";
import { choice, dial, field, select, toggle } from "./inputs.js";
import { judge } from "./judge.js";
import { disclosure, group } from "./layout.js";
import { picker } from "./picker.js";
import { key, ranking } from "./ranking.js";
import { readout } from "./readout.js";
import { sides } from "./sides.js";
import { storage } from "./storage.js";
import { table } from "./table.js";
import { formula, picture, prose, text } from "./words.js";

/** @type {Record<string, import("../types.js").Widget<any>>} */
export const WIDGETS = {
  address,
  ask,
  board,
  button: press,
  chart,
  choice,
  dial,
  disclosure,
  download,
  feedback,
  field,
  formula,
  group,
  judge,
  key,
  link,
  menu,
  picker,
  picture,
  prose,
  ranking,
  readout,
  select,
  sides,
  storage,
  table,
  text,
  toggle,
};
