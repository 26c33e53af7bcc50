import { useState } from 'react';
import type { Preview } from '../../src-shared/api.js';
import { messageOf } from '../../src-shared/bytes/format-error.js';
import { deduplicateDiagnostics, formatDiagnostic, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import type { Target } from '../../src-shared/requests.js';
import type { Clip } from '../../src-shared/scene/scene.js';
import { useOptions } from '../state/navigation.js';
import { useSession } from '../state/source.js';
import { useLoad, type Answer } from '../state/use-request.js';
import { createViewState } from '../viewers/view-state.js';
import { call } from '../workbench.js';

/** A Scene and a clip always arrive together, as a clip's tracks go by that Scene's node numbers. */
export interface Shown {
  readonly target: Target;
  readonly preview: Preview;
  /** What `preview` was made for. */
  readonly previewKey: string;
  /** What the user had asked for, and what was amiss with the source, at that time. */
  readonly wish: string;
  readonly sessionWarnings: readonly Diagnostic[];
  /** Set while this is the last good picture of files that are now damaged. */
  readonly staleBecause?: string;
  /** Undefined for the rest pose. */
  readonly clip?: Clip;
}

export const REST_POSE = '';

/** The animation that the user chose, and the subject's idle animation at that time. */
const animationState = createViewState<{ animation?: string; idle?: string }>({});

/** A read error in `preview`, or in a layer that `good` was read from, that `good` did not have. */
function findNewReadError(
  good: Shown,
  preview: Preview,
  sessionWarnings: readonly Diagnostic[],
): Diagnostic | undefined {
  const { files, scene } = good.preview;
  const isInUsedLayer = ({ code, layer }: Diagnostic): boolean =>
    (code === 'unreadable-layer' || code === 'truncated-layer') && files.some((file) => file.layer === layer);
  return (
    deduplicateDiagnostics(preview.scene.warnings, scene.warnings).find(({ severity }) => severity === 'error') ??
    deduplicateDiagnostics(sessionWarnings, good.sessionWarnings).find(isInUsedLayer)
  );
}

interface Showing extends Answer<Shown> {
  readonly play: (animation: string) => void;
  /** Drops the last good picture for what the files hold now. */
  readonly showAsItIs: () => void;
}

/**
 * A subject as the user has dressed it, in the animation that they chose, or else its idle one. When its files change
 * and cannot be read, as in the middle of a save, what was shown stays.
 */
export function useShown(target: Target): Showing {
  const subject = { ...target, options: useOptions(target.name) };
  const { revision, warnings: sessionWarnings } = useSession();
  const previewKey = JSON.stringify([subject, revision]);
  const chosen = animationState.useValue(target);
  const [attempt, setAttempt] = useState(0);
  const wish = JSON.stringify([subject, chosen, attempt]);

  const answer = useLoad<Shown>(wish, async (last) => {
    const good = last?.wish === wish ? last : undefined;
    try {
      const isCurrent = last?.previewKey === previewKey;
      const preview = isCurrent ? last.preview : await call('preview', subject);
      const readError = good && findNewReadError(good, preview, sessionWarnings);
      if (readError) return { ...good, staleBecause: formatDiagnostic(readError) };
      const isKnown =
        chosen.animation === REST_POSE || preview.animations.some(({ name }) => name === chosen.animation);
      // A new state, such as an opened door, brings its own animation.
      const animation = isKnown && chosen.idle === preview.idle ? chosen.animation : preview.idle;
      const clip = animation ? await call('clip', { subject, animation }) : undefined;
      return { target, preview, previewKey, wish, sessionWarnings, clip };
    } catch (error) {
      if (good) return { ...good, staleBecause: messageOf(error) };
      throw error;
    }
  });
  return {
    ...answer,
    play: (animation) => animationState.update(target, { animation, idle: answer.value?.preview.idle }),
    showAsItIs: () => setAttempt(attempt + 1),
  };
}
