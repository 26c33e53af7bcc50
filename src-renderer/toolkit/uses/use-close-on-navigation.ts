import { useEffect } from 'react';
import { useNavigation } from '../../state/navigation.js';

/** A link in a dialog opens its resource behind the dialog, which must then get out of the way. */
export function useCloseOnNavigation(onClose: () => void): void {
  useEffect(() => useNavigation.subscribe((now, before) => now.jumps > before.jumps && onClose()), [onClose]);
}
