/** Filters the cards that the page already has, and keeps the filter in the address so that a wiki can link to it. */
export const SITE_SCRIPT = `
const form = document.querySelector('form');
const { search, group, undrawn, section } = form.elements;
const counts = form.querySelectorAll('.tabs small');
const plain = (text) => text.normalize('NFD').replace(/\\p{M}/gu, '').toLowerCase();

const sections = Array.from(document.querySelectorAll('section'), (element) => ({
  element,
  title: element.querySelector('h2').textContent,
  cards: Array.from(element.querySelectorAll('li'), (card) => ({
    card,
    text: plain(Array.from(card.querySelectorAll('strong, small'), (part) => part.textContent).join(' ')),
    number: Number(card.querySelector('b')?.textContent),
    body: card.dataset.group,
    isDrawn: card.querySelector('img') !== null,
  })),
}));

// A number is matched whole, so that 6 does not find 16 and 60; and "male" does not find "female".
function testFor(word) {
  if (/^\\d+$/.test(word)) return ({ number, text }) => number === Number(word) || text.split(' ').includes(word);
  return word === 'male' ? ({ text }) => /\\bmale/.test(text) : ({ text }) => text.includes(word);
}

// Laying out thousands of cards takes seconds, so they are shown a batch at a time as the reader nears the end.
const BATCH = 240;
const more = document.getElementById('more');
let matches = [];
let shownCount = 0;

function showMore() {
  for (const card of matches.slice(shownCount, (shownCount += BATCH))) {
    card.classList.add('shown');
    card.closest('section').hidden = false;
  }
  more.hidden = shownCount >= matches.length;
}

function filter() {
  const tests = plain(search.value).split(/\\s+/).filter(Boolean).map(testFor);
  const [body, chosen, withUndrawn] = [group.value, section.value, undrawn.checked];
  const passes = (entry) =>
    (entry.isDrawn || withUndrawn) && (!body || entry.body === body) && tests.every((test) => test(entry));
  for (const card of matches.slice(0, shownCount)) card.classList.remove('shown');
  [matches, shownCount] = [[], 0];
  let total = 0;
  for (const [at, { element, title, cards }] of sections.entries()) {
    const found = cards.filter(passes).map(({ card }) => card);
    if (chosen === '' || chosen === title) matches = matches.concat(found);
    counts[at + 1].textContent = found.length.toLocaleString();
    element.hidden = true;
    total += found.length;
  }
  counts[0].textContent = total.toLocaleString();
  document.getElementById('nothing').hidden = matches.length > 0;
  showMore();
}

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  search.value = asked.get('search') ?? '';
  group.value = asked.get('group') ?? '';
  section.value = asked.get('section') ?? '';
  if (asked.has('undrawn')) undrawn.checked = true;
  filter();
}

form.addEventListener('submit', (event) => event.preventDefault());
form.addEventListener('input', () => {
  filter();
  scrollTo(0, 0);
  history.replaceState(null, '', '#' + new URLSearchParams([...new FormData(form)].filter(([, value]) => value)));
});
more.addEventListener('click', showMore);
new IntersectionObserver((changes) => changes.at(-1).isIntersecting && showMore(), { rootMargin: '1200px' }).observe(more);
addEventListener('hashchange', followAddress);
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === search) return;
  event.preventDefault();
  search.select();
});
form.hidden = false;
document.body.classList.add('filtered');
followAddress();
`;
