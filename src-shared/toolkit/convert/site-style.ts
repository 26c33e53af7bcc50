export const SITE_STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f5f2; --card: #fff; --line: #e1ded7; --text: #23252a; --dim: #62656d;
  --accent: #a84b08; --on-accent: #fff; --stage: #f4f2ed; --stage-edge: #d9d5cc;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #17191d; --card: #1f2228; --line: #30343c; --text: #e6e7ea; --dim: #9da3ae;
    --accent: #f2a057; --on-accent: #241505; --stage: #4a505b; --stage-edge: #2a2e36;
  }
}
* { box-sizing: border-box; margin: 0; }
[hidden] { display: none !important; }
:focus-visible, .tabs :focus-visible + span { outline: 2px solid var(--accent); outline-offset: 2px; }
html { scroll-padding-top: 170px; }
body { background: var(--page); color: var(--text); font: 15px/1.4 system-ui, sans-serif; accent-color: var(--accent); }
header, main { padding: 16px max(16px, 50vw - 760px); }
header { border-bottom: 1px solid var(--line); background: var(--page); }
@media (min-width: 700px) and (min-height: 500px) { header { position: sticky; top: 0; z-index: 1; } }
h1 { font-size: 22px; overflow-wrap: anywhere; }
h2 { margin: 8px 0 12px; font-size: 17px; }
form, .tabs { display: flex; flex-wrap: wrap; align-items: center; gap: 10px 12px; }
form { margin-top: 10px; }
input[type='search'], select, button {
  max-width: 100%; padding: 8px 12px; border: 1px solid var(--line); border-radius: 8px;
  background: var(--card); color: inherit; font: inherit;
}
input[type='search'] { flex: 0 1 420px; }
.check { display: flex; align-items: center; gap: 6px; color: var(--dim); font-size: 13px; }
.tabs { flex-basis: 100%; gap: 6px; }
.tabs input { position: absolute; opacity: 0; }
.tabs span {
  display: block; padding: 4px 12px; border: 1px solid var(--line); border-radius: 99px;
  background: var(--card); cursor: pointer;
}
.tabs :checked + span { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
section { margin-bottom: 28px; }
ul { display: grid; grid-template-columns: repeat(auto-fill, minmax(160px, 1fr)); gap: 12px; padding: 0; }
li {
  position: relative; display: block; padding-bottom: 10px; overflow: hidden; overflow-wrap: anywhere;
  border: 1px solid var(--line); border-radius: 10px; background: var(--card);
  content-visibility: auto; contain-intrinsic-size: auto 160px auto 240px;
}
@media (scripting: enabled) { li:not(.shown) { display: none; } }
/* For browsers that lack that query. */
.filtered li:not(.shown) { display: none; }
li:hover { border-color: var(--accent); }
li a, .undrawn { display: grid; aspect-ratio: 1; margin-bottom: 8px; }
li a { background: radial-gradient(circle at 50% 42%, var(--stage), var(--stage-edge)); }
li a:focus-visible { outline-offset: -3px; }
li img { width: 100%; aspect-ratio: 1; }
.undrawn { place-items: center; background: var(--page); color: var(--dim); font-size: 13px; }
.undrawn::before { content: 'No picture'; }
li b {
  position: absolute; top: 8px; left: 8px; padding: 1px 8px; border-radius: 6px;
  background: var(--accent); color: var(--on-accent); font-variant-numeric: tabular-nums; user-select: all;
}
li strong, li small { display: block; padding: 0 10px; }
li strong { font-weight: 600; }
li small { color: var(--dim); font-size: 12.5px; }
#more { display: block; margin: auto; }
#nothing { padding: 64px 0; color: var(--dim); text-align: center; }
`;
