"""How the HTML page looks."""

TYPOGRAPHY = """
:root { color-scheme: light dark; --paper: #fbf8f1; --ink: #26221c; --faint: #6b6457;
  --rule: #ddd5c4; --panel: #f3eee2; --good: #1d6b3a; --bad: #a52a1f; --line: #2f5f9e;
  --accent: #8a4b1f; }
@media (prefers-color-scheme: dark) { :root { --paper: #1b1a18; --ink: #e8e3d8; --faint: #a39c8e;
  --rule: #3b3832; --panel: #242220; --good: #7fcf97; --bad: #f2917f; --line: #8ab4f0;
  --accent: #dfa878; } }
body { background: var(--paper); color: var(--ink); font: 1.1rem/1.6 Georgia, serif;
  max-width: 40rem; margin: 0 auto; padding: 1rem 1.1rem 3rem; overflow-wrap: anywhere; }
h1, h2, h3, h4 { line-height: 1.2; font-weight: normal; }
h1 { font-size: 2.2rem; text-align: center; margin: 2.5rem 0 2rem; }
h2 { font-size: 1.7rem; text-align: center; margin: 3rem 0 1.5rem; padding-top: 2.5rem;
  border-top: 1px solid var(--rule); }
h2 small { display: block; margin-bottom: .5rem; letter-spacing: .1em; text-transform: uppercase; }
h3 { font-size: 1.3rem; font-style: italic; color: var(--accent); margin: 2.2rem 0 .7rem; }
p { margin: .8rem 0; } a { color: var(--line); } li > p { margin: .2rem 0; }
img { display: block; max-width: 100%; max-height: 80vh; margin: 1.4rem auto; }
"""  # which the table's pages share
STYLE = (
    TYPOGRAPHY
    + """\
.aside { font-size: 1rem; font-style: italic; color: var(--faint); margin: 1rem 1.2rem; }
.aside b { font-style: normal; font-variant: small-caps; color: var(--accent); padding-right: 4px }
.top { position: fixed; right: .6rem; bottom: .6rem; width: 2.6rem; line-height: 2.6rem;
  text-align: center; text-decoration: none; color: var(--faint); background: var(--panel);
  border: 1px solid var(--rule); border-radius: 50%; opacity: .85; }
.quiet, small, summary, figcaption { font: .82rem/1.5 system-ui, sans-serif; color: var(--faint); }
.quiet { margin: 0; padding: .15rem 0 .15rem .8rem; border-left: 2px solid var(--rule); }
.quiet small { display: block; margin-left: 1rem; font-size: inherit; }
.quiet .words { font-style: italic; color: var(--ink); }
.good, .bad, .strong { font-weight: 600; } .strong { color: var(--ink); }
.good { color: var(--good); } .bad { color: var(--bad); } del { opacity: .7; }
.fight { background: var(--panel); border-radius: .4rem; margin: 1.3rem 0; padding: 1rem; }
.fight h3, .fight h4 { font: bold 1.1rem/1.2 Georgia, serif; color: var(--ink); margin: 0; }
summary { cursor: pointer; padding: .3rem 0; }
:target { scroll-margin-top: 3rem; }
.quiet:target, .quiet:has(:target) { border-color: var(--accent); color: var(--ink); }
nav ol { list-style: none; margin: 0; padding: 0; } nav a { text-decoration: none; }
nav li { margin-top: .6rem; } nav li.within { margin: 0 0 0 1.2rem; font-size: .95rem; }
nav li.within a { color: var(--ink); font-style: italic; }
nav h2 { font-size: 1.1rem; text-align: left; color: var(--faint); margin: 0; padding-top: 1rem; }
dt { margin-top: .7rem; } dt small { margin-left: .3rem; }
dd { margin: 0; font-size: 1rem; display: flow-root; } dd p { margin: .1rem 0 .5rem; }
dd img { float: right; max-width: 35%; margin: 0 0 .5rem 1rem; } dl { margin: 0; }
figure { margin: 1.2rem 0; } figcaption b { color: var(--ink); } figcaption a { color: inherit; }
svg { display: block; width: 100%; height: 5rem; margin-top: .3rem; overflow: visible;
  border-bottom: 1px solid var(--faint); }
path { fill: none; vector-effect: non-scaling-stroke; }
.hp { stroke: var(--line); stroke-width: 2; } .area { fill: var(--line); opacity: .15; }
.most { stroke: var(--faint); stroke-dasharray: 3 4; }
.mark { stroke: var(--accent); stroke-width: 2; stroke-dasharray: 2 3; }
.reach { stroke: transparent; stroke-width: 16; } figcaption .marked { color: var(--accent); }
#audit { margin-top: 2.5rem; border-top: 1px solid var(--rule); padding-top: 1rem; }
#audit ol { font: .88rem/1.5 system-ui, sans-serif; list-style: none; padding: 0; }
#audit li { margin: .6rem 0; } #audit b { white-space: nowrap; }
@page { margin: 22mm 20mm; @bottom-center { content: counter(page); font: 9pt Georgia, serif; } }
@page :first { @bottom-center { content: none; } }
@media print {
  :root { --paper: #fff; --ink: #000; --faint: #444; --panel: #fff; --accent: #000; --line: #000; }
  body { font-size: 11.5pt; padding: 0; orphans: 2; widows: 2; } .top { display: none; }
  h2, h3, h4, dt { break-after: avoid; } img, dd { break-inside: avoid; } img { max-height: 11cm; }
  .book h1 { margin: 5cm 0 2cm; } .book .note { text-align: justify; hyphens: auto; }
  .book :is(main, #cast) h2 { break-before: page; border: 0; margin-top: 1.5cm; }
  main a[href^="http"]::after { content: " (" attr(href) ")"; font-size: 80%; }
}
"""
)
