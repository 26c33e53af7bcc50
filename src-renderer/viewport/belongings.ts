import { ClampToEdgeWrapping, DataTexture, LinearFilter, LinearMipmapLinearFilter, NearestFilter } from 'three';
import { RepeatWrapping, ShaderMaterial, type Texture } from 'three';
import type { Material, SceneImage } from '../../src-shared/scene/scene.js';
import { releaseMaterial } from './renderer.js';

type Sampling = Partial<Pick<Material, 'clampU' | 'clampV' | 'sampling'>>;

/** GPU objects that are released together. */
export class Belongings {
  private readonly owned: { dispose(): void }[] = [];
  private readonly textures = new Map<string, Texture>();

  constructor(private readonly images: readonly SceneImage[] = []) {}

  own<Owned extends { dispose(): void }>(owned: Owned): Owned {
    this.owned.push(owned);
    return owned;
  }

  /** Each image goes to the GPU once for each way that it is sampled. */
  texture(index: number | undefined, { clampU = false, clampV = false, sampling }: Sampling = {}): Texture | null {
    const image = this.images[index ?? -1];
    const key = [index, clampU, clampV, sampling].join();
    if (image && !this.textures.has(key)) {
      const texture = this.own(new DataTexture(image.pixels, image.width, image.height));
      texture.wrapS = clampU ? ClampToEdgeWrapping : RepeatWrapping;
      texture.wrapT = clampV ? ClampToEdgeWrapping : RepeatWrapping;
      texture.magFilter = sampling === 'nearest' ? NearestFilter : LinearFilter;
      texture.minFilter = sampling ? texture.magFilter : LinearMipmapLinearFilter;
      texture.generateMipmaps = !sampling;
      texture.anisotropy = sampling ? 1 : 4;
      texture.needsUpdate = true;
      this.textures.set(key, texture);
    }
    return this.textures.get(key) ?? null;
  }

  release(): void {
    for (const each of this.owned.splice(0)) {
      if (each instanceof ShaderMaterial) releaseMaterial(each);
      else each.dispose();
    }
  }
}
