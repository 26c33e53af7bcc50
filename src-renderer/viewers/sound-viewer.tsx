import { AudioLines } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { SoundContent } from '../../src-shared/games/content.js';
import { Empty, Failure } from '../ui/notice.js';

export function SoundViewer({ sound }: { sound: SoundContent }): ReactNode {
  const player = useRef<HTMLAudioElement>(null);
  const [failed, setFailed] = useState<SoundContent>();
  useEffect(() => {
    const address = URL.createObjectURL(new Blob([new Uint8Array(sound.bytes)], { type: sound.mediaType }));
    player.current?.setAttribute('src', address);
    return () => URL.revokeObjectURL(address);
  }, [sound]);

  if (failed === sound) {
    return (
      <Failure
        title="This cannot be played"
        error={`The player refuses this sound: ${sound.format}.`}
        advice="Extract it to try another player."
      />
    );
  }
  return (
    <Empty icon={AudioLines} title={sound.format}>
      <audio ref={player} controls controlsList="nodownload" onError={() => setFailed(sound)} />
    </Empty>
  );
}
