// Prints the JavaScript tables of the performance page, from the last build.

import { downloadRows } from "./downloads.js";
import { frameRows } from "./frames.js";
import { pairRows } from "./pairs.js";

console.log("| Row | Against | Ours | Theirs | Ratio |");
console.log("| --- | --- | --: | --: | --: |");
await pairRows();
await frameRows();
downloadRows();
