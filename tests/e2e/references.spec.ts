import { expect, test } from '@playwright/test';
import { render } from './rendering.js';

// `npm run e2e -- references --update-snapshots` makes the pictures anew. Look at each before you commit it.

const SETS = [
  {
    name: 'creatures',
    subjects: [
      'knight.utc',
      'mage.utc',
      'ranger.utc',
      'herald.utc',
      'warden.utc',
      'c_drake.mdl',
      'c_fox.mdl',
      'c_owl.mdl',
      'c_toadstool.mdl',
      'c_tortoise.mdl',
      'c_wisp.mdl',
    ],
    flags: ['--backdrop', 'grey', '--time', '0.5'],
  },
  {
    name: 'objects',
    subjects: ['fountain.utp', 'treasure_chest.utp', 'oak_door.utd', 'torch.uti', 'dawn_sword.uti'],
    flags: ['--backdrop', 'forest', '--time', '0.5'],
  },
  {
    name: 'effects',
    subjects: ['brazier.utp', 'visualeffects:0', 'visualeffects:1', 'visualeffects:2'],
    flags: ['--backdrop', 'dusk', '--lighting', 'night', '--time', '0.8'],
  },
];

for (const { name, subjects, flags } of SETS) {
  test(`the demo's ${name} look as in their reference pictures`, async () => {
    const { png, stderr } = await render('demo', subjects, '--module', 'showcase', '--size', '160', ...flags);
    expect(stderr).not.toMatch(/^warning:/m);
    for (const subject of subjects) {
      expect
        .soft(png(subject))
        .toMatchSnapshot(`${subject.replace(/\W/g, '-')}.png`, { threshold: 0.08, maxDiffPixelRatio: 0.003 });
    }
  });
}
