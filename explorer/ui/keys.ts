import { useEffect, useRef } from 'preact/hooks';

/** Shortcuts by `KeyboardEvent.key`, for anywhere but a text field or a control that has used the key itself. */
export function useKeys(actions: Readonly<Record<string, () => void>>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const isTyping = (event.target as Element).closest(
        'input:not([type=range], [type=checkbox]), textarea, select, [contenteditable]',
      );
      if (isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
      if (!Object.hasOwn(latest.current, event.key)) return;
      event.preventDefault();
      latest.current[event.key]();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
