import type { GalleryEntry, GallerySection } from '../../games/conversions.js';
import { SITE_SCRIPT } from './site-script.js';
import { SITE_STYLE } from './site-style.js';

export interface Site {
  readonly title: string;
  readonly sections: readonly GallerySection[];
  /** Addresses relative to the page. */
  readonly pictures: ReadonlyMap<GalleryEntry, string>;
}

/** Safe between tags and within quoted attributes. */
function escaped(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ').replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * One page that needs no server, and that reads well with scripts off. Labels come from strangers' files, so they are
 * only ever escaped text, and the page's policy lets no script run but its own. `sha256` gives base 64.
 */
export function sitePage({ title, sections, pictures }: Site, sha256: (text: string) => string): string {
  const policy = [
    "default-src 'none'",
    "img-src 'self' file:",
    `style-src 'sha256-${sha256(SITE_STYLE)}'`,
    `script-src 'sha256-${sha256(SITE_SCRIPT)}'`,
  ];
  const entries = sections.flatMap((section) => section.entries);
  const groups = [...new Set(entries.flatMap(({ group }) => group ?? []))].toSorted();
  const undrawn = entries.length - pictures.size;
  const tabs = ['All', ...sections.map((section) => section.title)].map(
    (label, at) =>
      `<label><input type="radio" name="section" value="${at ? escaped(label) : ''}"${at ? '' : ' checked'}>` +
      `<span>${escaped(label)} <small></small></span></label>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<title>${escaped(title)}</title>
<style>${SITE_STYLE}</style>
</head>
<body>
<header>
<h1>${escaped(title)}</h1>
<form hidden>
<input type="search" name="search" aria-label="Search" placeholder="Search by name or number" autocomplete="off">
<select name="group" aria-label="Body"${groups.length > 1 ? '' : ' hidden'}><option value="">Every body</option>
${groups.map((group) => `<option value="${escaped(group)}">${escaped(group)}</option>`).join('')}</select>
<label class="check"${undrawn > 0 ? '' : ' hidden'}><input type="checkbox" name="undrawn"${pictures.size > 0 ? '' : ' checked'}>
Include ${undrawn.toLocaleString('en')} with no picture</label>
<div class="tabs" role="radiogroup" aria-label="Section">${tabs.join('')}</div>
</form>
</header>
<main>
${sections.map((section) => sectionHtml(section, pictures)).join('\n')}
<button id="more" type="button" hidden>Show more</button>
<p id="nothing" role="status" hidden>Nothing matches. Try fewer words, or another section.</p>
</main>
<script>${SITE_SCRIPT}</script>
</body>
</html>
`;
}

/** The paths of the images in `imageDirectory` that a page from `sitePage` shows. */
export function listSiteImages(page: string, imageDirectory: string): string[] {
  const images = page.matchAll(/<img loading="lazy" src="((\w+)\/[\w-]+\.png)"/g);
  return [...images].flatMap(([, path, directory]) => (directory === imageDirectory ? path! : []));
}

function sectionHtml({ title, entries }: GallerySection, pictures: Site['pictures']): string {
  const cards = entries.map((entry) => cardHtml(entry, pictures.get(entry)));
  return `<section><h2>${escaped(title)}</h2><ul>\n${cards.join('\n')}\n</ul></section>`;
}

function cardHtml({ label, number, detail, group }: GalleryEntry, picture: string | undefined): string {
  return [
    group === undefined ? '<li>' : `<li data-group="${escaped(group)}">`,
    picture === undefined
      ? '<span class="undrawn"></span>'
      : `<a href="${escaped(picture)}"><img loading="lazy" src="${escaped(picture)}" alt="${escaped(label)}"></a>`,
    number === undefined ? '' : `<b>${number}</b>`,
    `<strong>${escaped(label)}</strong>`,
    ...[group, detail].map((text) => (text ? ` <small>${escaped(text)}</small>` : '')),
    '</li>',
  ].join('');
}
