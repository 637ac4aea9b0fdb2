import type { ComponentChildren, JSX } from 'preact';
import { hashOf } from '../place.ts';
import { Icon } from '../ui/icons.tsx';
import { stored } from '../ui/storage.ts';

const THEME = 'bytelens-theme';
const root = document.documentElement;

stored('localStorage', (storage) => root.setAttribute('data-theme', storage.getItem(THEME) ?? ''));

/** Choosing what the system has goes back to following the system. */
function toggleTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const chosen = (root.dataset.theme || system) === 'dark' ? 'light' : 'dark';
  const theme = chosen === system ? '' : chosen;
  root.dataset.theme = theme;
  stored('localStorage', (storage) => storage.setItem(THEME, theme));
}

interface TopBarProps {
  readonly before?: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function TopBar({ before, children }: TopBarProps): JSX.Element {
  return (
    <header class="top-bar">
      {before}
      <a class="brand" href={hashOf({})}>
        <img src="icon.svg" alt="" width="22" height="22" />
        Bytelens
      </a>
      <div class="top-bar-middle">{children}</div>
      <button
        type="button"
        class="quiet"
        title="Light or dark"
        aria-label="Switch between light and dark"
        onClick={toggleTheme}
      >
        <Icon name="theme" />
      </button>
    </header>
  );
}
