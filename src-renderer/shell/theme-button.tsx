import { Moon, Sun, SunMoon } from 'lucide-react';
import type { ReactNode } from 'react';
import { savePreferences, usePreferences } from '../state/preferences.js';
import { IconButton } from '../ui/icon-button.js';

const THEMES = {
  system: { icon: SunMoon, label: 'Theme: as the system', next: 'light' },
  light: { icon: Sun, label: 'Theme: light', next: 'dark' },
  dark: { icon: Moon, label: 'Theme: dark', next: 'system' },
} as const;

export function ThemeButton(): ReactNode {
  const { icon, label, next } = THEMES[usePreferences((state) => state.theme ?? 'system')];
  return <IconButton icon={icon} label={label} onClick={() => savePreferences({ theme: next })} />;
}
