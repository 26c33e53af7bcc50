import { useEffect, useRef, type CSSProperties, type ReactNode } from 'react';
import type { RgbaImage } from '../../src-shared/image/image.js';

export type Channels = 'all' | 'colour' | 'alpha';

function toImageData({ width, height, pixels }: RgbaImage, channels: Channels): ImageData {
  const shown = new Uint8ClampedArray(pixels);
  if (channels === 'all') return new ImageData(shown, width, height);
  for (let at = 0; at < shown.length; at += 4) {
    if (channels === 'alpha') shown[at] = shown[at + 1] = shown[at + 2] = shown[at + 3]!;
    shown[at + 3] = 255;
  }
  return new ImageData(shown, width, height);
}

export function Picture({
  image,
  channels,
  style,
}: {
  image: RgbaImage;
  channels: Channels;
  style?: CSSProperties;
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    canvas.current?.getContext('2d', { willReadFrequently: true })?.putImageData(toImageData(image, channels), 0, 0);
  }, [image, channels]);
  return <canvas ref={canvas} className="picture" width={image.width} height={image.height} style={style} />;
}
