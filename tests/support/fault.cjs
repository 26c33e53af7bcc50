// Loaded before the program, in each of its threads, to bring about the fault that FAULT describes.
const fs = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const { write, folder, skip = 0, crash, thread } = JSON.parse(process.env.FAULT);
const { writeFileSync, openSync } = fs;
const { writeFile } = fs.promises;
let writes = 0;

/** Stops a write below `folder` half way, once `skip` have gone through. */
function interrupt(file, data) {
  if (!write || !String(file).startsWith(folder) || writes++ < skip) return undefined;
  writeFileSync(file, data instanceof Uint8Array ? data.subarray(0, data.length >> 1) : 'half');
  if (write === 'full') throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' });
  process.kill(process.pid, write);
  return new Promise((resolve) => setTimeout(resolve, 60_000));
}

fs.writeFileSync = (file, data, options) => {
  if (interrupt(file, data) === undefined) writeFileSync(file, data, options);
};
fs.promises.writeFile = async (file, data, options) => interrupt(file, data) ?? writeFile(file, data, options);

// A thread of this kind goes down when it reads a file called bomb.
fs.openSync = (file, ...rest) => {
  if (crash && !isMainThread && /bomb\.\w+$/.test(file) && new RegExp(`${thread}-worker`).test(process.argv[1])) {
    if (crash === 'exit') process.exit(7);
    const piece = Array.from({ length: 5e4 }, () => 0);
    for (const kept = []; ;) kept.push([...piece]);
  }
  return openSync(file, ...rest);
};
