// Timing rivals against each other, and printing a row.

/** @typedef {() => number} Round one round of work, which gives its count of hits */
/** @typedef {{ mean: number, worst: number }} Times of a round, in milliseconds */

/** Each row runs once and small, which checks the counts and nothing else. */
export const isQuick = process.argv.includes("--quick");

/** rapier's count is a few in a thousand off those of the others. */
const COUNT_TOLERANCE = 0.01;

/**
 * The rivals take turns round by round, so none finds its data in the cache. Each
 * keeps the mean of its best pass. Its worst round is that of its middle pass,
 * since they share a heap, and a full collection falls on whoever is running.
 * @param {Round[]} rivals
 * @param {{ passes: number, rounds: number, between?: () => void }} plan
 * @returns {Times[]}
 */
export function race(rivals, plan) {
  const passes = [];
  for (let left = isQuick ? 1 : plan.passes; left > 0; left--) {
    passes.push(runPass(rivals, isQuick ? 2 : plan.rounds, plan.between));
  }
  const times = [];
  for (const index of rivals.keys()) {
    const means = passes.map((pass) => pass[index].mean);
    const worsts = passes
      .map((pass) => pass[index].worst)
      .sort((a, b) => a - b);
    times.push({ mean: Math.min(...means), worst: worsts[worsts.length >> 1] });
  }
  return times;
}

/**
 * @param {Round[]} rivals
 * @param {number} rounds
 * @param {() => void} [between]
 * @returns {Times[]}
 */
function runPass(rivals, rounds, between) {
  const times = rivals.map(() => ({ mean: 0, worst: 0 }));
  for (let round = 0; round < rounds; round++) {
    between?.();
    const counts = [];
    for (const [index, rival] of rivals.entries()) {
      const start = performance.now();
      counts.push(rival());
      const time = performance.now() - start;
      times[index].mean += time / rounds;
      times[index].worst = Math.max(times[index].worst, time);
    }
    checkCounts(counts);
  }
  return times;
}

/** @param {number[]} counts */
function checkCounts(counts) {
  const spread = Math.max(...counts) - Math.min(...counts);
  if (counts[0] === 0 || spread > 1 + COUNT_TOLERANCE * counts[0]) {
    throw new Error(`the counts of hits do not agree: ${counts.join(", ")}`);
  }
}

/**
 * @param {string} name
 * @param {string} rival
 * @param {number} ours
 * @param {number} theirs
 * @param {string} unit
 */
export function printRow(name, rival, ours, theirs, unit) {
  const times = [ours, theirs].map((time) => `${time.toFixed(1)} ${unit}`);
  const ratio = `${(theirs / ours).toFixed(2)}×`;
  console.log(`| ${name} | ${rival} | ${times.join(" | ")} | ${ratio} |`);
}
