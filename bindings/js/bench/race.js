// Timing rivals against each other, and printing a row.

/** @typedef {() => number} Round one round of work, which gives its count of hits */
/** @typedef {{ mean: number, worst: number }} Times of a round, in milliseconds */

/** Each row runs once and small, which checks the counts and nothing else. */
export const isQuick = process.argv.includes("--quick");

/** rapier's count is a few in a thousand off those of the others. */
const COUNT_TOLERANCE = 0.01;

/**
 * The rivals take turns round by round, so none finds its data in the cache. Each
 * keeps the mean of its best pass, and its worst round of all but the first pass,
 * in which the engine is still compiling.
 * @param {Round[]} rivals
 * @param {{ passes: number, rounds: number, between?: () => void }} plan
 * @returns {Times[]}
 */
export function race(rivals, plan) {
  const passes = isQuick ? 1 : plan.passes;
  const rounds = isQuick ? 2 : plan.rounds;
  const times = rivals.map(() => ({ mean: Infinity, worst: 0 }));
  for (let pass = 0; pass < passes; pass++) {
    const totals = rivals.map(() => 0);
    for (let round = 0; round < rounds; round++) {
      plan.between?.();
      const counts = [];
      for (const [index, rival] of rivals.entries()) {
        const start = performance.now();
        counts.push(rival());
        const time = performance.now() - start;
        totals[index] += time;
        if (pass > 0 || isQuick) {
          times[index].worst = Math.max(times[index].worst, time);
        }
      }
      checkCounts(counts);
    }
    for (const [index, total] of totals.entries()) {
      times[index].mean = Math.min(times[index].mean, total / rounds);
    }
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
