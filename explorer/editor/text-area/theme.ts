import { EditorView } from '@codemirror/view';

function underline(colour: string): Record<string, string> {
  // The usual one is a data: URL, which the page's policy refuses.
  return { backgroundImage: 'none', textDecoration: `underline wavy ${colour}`, textDecorationSkipInk: 'none' };
}

/** The page's style sheets do not reach into the shadow root, but its variables do, and so light and dark are one theme. */
export const theme = EditorView.theme({
  '&': { height: '100%', fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '22px' },
  '.cm-content': { padding: 'var(--space-2) 0', caretColor: 'var(--ink)' },
  '.cm-line': { padding: '0 var(--space-3)' },
  '.cm-gutters': { border: 'none', backgroundColor: 'var(--paper)', color: 'var(--muted)', cursor: 'pointer' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '40px', padding: '0 var(--space-2)', fontSize: 'var(--text-xs)' },
  '.cm-gutterElement:hover': { backgroundColor: 'var(--hover)', color: 'var(--accent)' },
  '.cm-activeLineGutter': { backgroundColor: 'transparent' },
  '&.cm-focused .cm-activeLineGutter': { color: 'var(--ink)', fontWeight: '600' },
  '&.cm-focused .cm-matchingBracket': { backgroundColor: 'var(--hover)' },
  '.cm-specialChar': { color: 'var(--bad)' },

  '.il-comment': { color: 'var(--muted)' },
  '.il-directive, .il-keyword': { color: 'var(--pointer)' },
  '.il-instruction': { color: 'var(--accent)' },
  '.il-label, .il-number': { color: 'var(--heap)' },
  '.il-string': { color: 'var(--good)' },
  '.il-invalid': { color: 'var(--bad)' },
  '.il-current-line': { backgroundColor: 'var(--accent-soft)', boxShadow: 'inset 3px 0 var(--accent)' },
  '.il-current': { fontWeight: '600' },
  '.cm-lintRange-error': { ...underline('var(--bad)'), backgroundColor: 'var(--bad-soft)' },
  '.cm-lintRange-warning': underline('var(--heap)'),

  '.cm-tooltip': {
    border: '1px solid var(--line-strong)',
    borderRadius: 'var(--radius)',
    backgroundColor: 'var(--paper)',
    boxShadow: 'var(--shadow)',
    color: 'var(--ink)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { maxHeight: '200px', padding: '3px', fontFamily: 'var(--mono)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': {
    display: 'flex',
    padding: '3px var(--space-2)',
    borderRadius: '4px',
  },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent-soft)', color: 'var(--ink)' },
  '.cm-completionMatchedText': { color: 'var(--accent)', fontWeight: '600', textDecoration: 'none' },
  '.cm-completionDetail': {
    marginLeft: 'auto',
    paddingLeft: 'var(--space-5)',
    color: 'var(--muted)',
    font: 'var(--text-s) var(--sans)',
  },
  '.il-meaning, .cm-diagnostic, .cm-tooltip.cm-completionInfo': {
    maxWidth: '340px',
    padding: 'var(--space-1) var(--space-2)',
    font: '13px / 1.45 var(--sans)',
  },
  '.cm-diagnostic-error': { borderLeft: '3px solid var(--bad)' },
  '.cm-diagnostic-warning': { borderLeft: '3px solid var(--heap)' },
});
