#!/usr/bin/env node
// Not imported, which would load Node's streams as well.
const { existsSync } = process.getBuiltinModule('node:fs');

const program = new URL('../out/main/cli.js', import.meta.url);
if (existsSync(program)) await import(program.href);
else await (await import('./unbuilt.mjs')).runUnbuilt(program);
