// Makes the reports that the tests open. Each function returns a URL. run.sh sets SUREFOOT.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const CORPUS = fileURLToPath(new URL("../../../replays/corpus", import.meta.url));

export const HOSTILE = `"'><img src=x onerror=alert(1)><script>alert(2)<!-- &amp; {script}`;
/** More than start open. */
export const WALKS = 6;

const LEVEL = `spawn = [100, 400]
[[solid]]
rect = [0, 400, 4000, 64]
[[solid]]
rect = [200, 300, 64, 8]
path = [[0, 0], [600, 0]]
speed = 60
`;

/**
 * @param {string} folder
 * @param {string[]} words
 * @returns {number | null} The exit code.
 */
function surefoot(folder, ...words) {
  return spawnSync(process.env.SUREFOOT ?? "", words, { cwd: folder }).status;
}

/**
 * Records runs at 5 px a tick, and reports on them at 4. The platform moves 1 px a tick.
 * @param {string} folder
 */
export function walksReport(folder) {
  mkdirSync(folder);
  const header = "level level.toml\ntuning instant\nset run.max_speed=300\n";
  writeFileSync(join(folder, "level.toml"), LEVEL);
  writeFileSync(join(folder, `${HOSTILE}.inputs`), `${header}100 right\nexpect x > 550\n`);
  for (let i = 1; i <= WALKS; ++i) writeFileSync(join(folder, `walk-${i}.inputs`), `${header}50 right\n`);
  assert.equal(surefoot(folder, "test", "--update"), 0);
  writeFileSync(join(folder, "unreadable.inputs"), `${header}1 </code></details><b>bold\n`);
  const flags = ["--set", "run.max_speed=240", "--repair", "--html", "report.html"];
  assert.equal(surefoot(folder, "test", ...flags), 2);
  return pathToFileURL(join(folder, "report.html")).href;
}

/**
 * A fall of 700 px down a shaft that is 100 px wide, with less gravity than it was recorded with.
 * @param {string} folder
 */
export function shaftReport(folder) {
  const solids = ["0, 700, 100, 16", "-16, 0, 16, 716", "100, 0, 16, 716"];
  const level = `spawn = [50, 0]\n${solids.map((rect) => `[[solid]]\nrect = [${rect}]\n`).join("")}`;
  mkdirSync(folder);
  writeFileSync(join(folder, "level.toml"), level);
  writeFileSync(join(folder, "fall.inputs"), "level level.toml\ntuning instant\n200\n");
  assert.equal(surefoot(folder, "test", "--update"), 0);
  assert.equal(surefoot(folder, "test", "--set", "gravity.acceleration=700", "--html", "report.html"), 1);
  return pathToFileURL(join(folder, "report.html")).href;
}

/**
 * The corpus, repaired after a retune.
 * @param {string} file
 * @param {string} setting
 */
export function corpusReport(file, setting) {
  assert.equal(surefoot(CORPUS, "test", "tests", "--set", setting, "--repair", "--html", file), 1);
  return pathToFileURL(file).href;
}
