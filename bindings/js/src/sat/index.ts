// A drop-in for SAT.js. Programs import its names one by one, as a namespace or as
// the default, and each of those has the types too.

export * from "./api.js";
export * as default from "./api.js";
