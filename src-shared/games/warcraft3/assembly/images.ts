import { placeholderImage, withAlphaUse, type Picture, type RgbaImage } from '../../../image/image.js';
import { stemOf } from '../../../names.js';
import type { SceneImage } from '../../../scene/scene.js';
import type { Findings } from '../../findings.js';
import type { Decoder, Resources } from '../../resources.js';
import type { Texture } from '../formats/mdx/model.js';
import { resourceName } from '../paths.js';
import { findTexture, findTextureNearby, readTexture, replaceablePath, TEAM_COLOUR, TEAM_GLOW } from '../textures.js';
import { channelsOf, flatImage, spotImage, TEAM_COLOURS } from './team-colours.js';

const readPicture: Decoder<Picture> = (bytes, source) => withAlphaUse(readTexture(bytes, source).level(0));

/** For a texture that is missing. A soft one keeps a glow or a shadow from being drawn as a square. */
const STAND_INS = {
  solid: () => flatImage('#a8a8a8'),
  soft: () => spotImage('#a8a8a8', 0.6),
  // These leave what is behind them as it is.
  multiply: () => flatImage('#ffffff', 0),
  multiply2: () => flatImage('#808080', 0),
};
export type StandIn = keyof typeof STAND_INS;

const GUESSED = 'textures were found near the model. In a map, import each at the path that the model asks for';

/** The channels of a texture that holds occlusion, roughness, metalness and the team's share of the colour. */
const ORM = { roughness: 1, metalness: 2, team: 3 };

/** The images of one Scene, each made once. */
export class Images {
  readonly all: SceneImage[] = [];
  /** Whether anything takes the player's colour. */
  hasTeamColour = false;
  private readonly indices = new Map<string, number>();

  constructor(
    private readonly findings: Findings,
    private readonly player: number,
    /** The resource that is being assembled. */
    private readonly model: string,
  ) {}

  /** `resources` is the view for the model that names it. Without a stand-in, a missing texture has no image. */
  add(
    resources: Resources,
    { replaceableId, path: own }: Pick<Texture, 'replaceableId' | 'path'>,
    standIn?: StandIn,
  ): number | undefined {
    const path = replaceablePath(replaceableId, this.player) ?? own;
    const wanted = resources.wantedAs('texture');
    const resource = findTexture(wanted, path, this.model) ?? this.guess(wanted, path);
    const isOfTeam = replaceableId === TEAM_COLOUR || replaceableId === TEAM_GLOW;
    this.hasTeamColour ||= isOfTeam;
    if (resource) {
      wanted.use(resource);
      const read = (): RgbaImage | undefined => this.findings.attempt(() => wanted.load(resource, readPicture));
      return this.once(resource, resource, () =>
        wanted.isForRecord ? STAND_INS.solid() : (read() ?? placeholderImage()),
      );
    }
    const name = resourceName(path);
    const colour = TEAM_COLOURS[this.player]!;
    // The game's own are a flat colour and a spot, so nothing is lost without them.
    if (isOfTeam)
      return this.once(name, '', () => (replaceableId === TEAM_GLOW ? spotImage(colour, 0.5) : flatImage(colour)));
    if (name) this.findings.miss(name, wanted);
    return standIn && this.once(`${standIn} placeholder`, '', STAND_INS[standIn]);
  }

  channelOf(orm: number, channel: 'roughness' | 'metalness'): number {
    const { name, resource, width, height, pixels } = this.all[orm]!;
    return this.once(`${orm}/${name}_${channel}`, resource, () => {
      const grey = new Uint32Array(width * height).map(
        (_, pixel) => pixels[pixel * 4 + ORM[channel]]! * 0x010101 + 0xff000000,
      );
      return { width, height, pixels: new Uint8Array(grey.buffer) };
    });
  }

  /** The game's hold Y, downwards, and then X. A Scene's hold X, and then Y upwards. */
  normalsOf(stored: number): number {
    const { name, resource, width, height, pixels } = this.all[stored]!;
    return this.once(`${stored}/${name}`, resource, () => ({
      width,
      height,
      pixels: pixels.map((value, at) =>
        at % 4 === 0 ? pixels[at + 1]! : at % 4 === 1 ? 255 - pixels[at - 1]! : value,
      ),
    }));
  }

  /** The base colour, multiplied by the player's where the mask says. */
  inTeamColour(base: number, orm: number): number {
    const { name, resource, width, height, pixels } = this.all[base]!;
    const mask = this.all[orm]!;
    const team = channelsOf(TEAM_COLOURS[this.player]!);
    this.hasTeamColour = true;
    return this.once(`${base}/${orm}/${name}`, resource, () => {
      const painted = pixels.slice();
      for (let y = 0, at = 0; y < height; y++) {
        const row = Math.floor((y * mask.height) / height) * mask.width;
        for (let x = 0; x < width; x++, at += 4) {
          const share = mask.pixels[(row + Math.floor((x * mask.width) / width)) * 4 + ORM.team]! / 255;
          for (let channel = 0; channel < 3; channel++)
            painted[at + channel]! *= 1 - share + (share * team[channel]!) / 255;
        }
      }
      return { width, height, pixels: painted };
    });
  }

  private guess(resources: Resources, path: string): string | undefined {
    const found = findTextureNearby(resources, path, this.model);
    if (found) this.findings.warn('guessed-texture', GUESSED, { resource: this.model });
    return found;
  }

  /** The end of `key` names it. One that no file holds has no resource. */
  private once(key: string, resource: string, make: () => RgbaImage | Picture): number {
    if (!this.indices.has(key)) {
      const image = make();
      const picture = 'alpha' in image ? image : withAlphaUse(image);
      this.indices.set(key, this.all.push({ ...picture, name: stemOf(key), resource }) - 1);
    }
    return this.indices.get(key)!;
  }
}
