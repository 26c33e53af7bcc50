import type { Sentry } from './warcraft-model.js';

const keys = (keyword: string, value: string) => `${keyword} 2 { Linear, 0: ${value}, 500: ${value}, }`;
const floats = (...keywords: string[]) => keywords.map((keyword) => keys(keyword, '0.5')).join(' ');
const BLUE_FIRST = '{ 0.25, 0.5, 1 }';

/** The sentry with one of every other block, and nearly every track. */
export const EVERY_BLOCK: Sentry = {
  version: 1200,
  layer: `TVertexAnimId 0, Unlit, ${keys('TextureID', '1')} ${floats('Alpha', 'EmissiveGain', 'FresnelOpacity')}`,
  head: `BillboardedLockZ, DontInherit { Rotation }, DontInherit { Translation },
    Scaling 1 { Bezier, GlobalSeqId 0, -5: { 1, 2, 3 }, InTan { 4, 5, 6 }, OutTan { 7, 8, 9 }, }`,
  replace: { 'PivotPoints 8 {': `PivotPoints 12 { ${'{ 0, 0, 0 }, '.repeat(4)}` },
  extra: `GlobalSequences 1 { Duration 700, }
TextureAnims 2 { TVertexAnim { ${keys('Rotation', '{ 0, 0, 1, 0 }')} } TVertexAnim { } }
GeosetAnim { GeosetId 0, DropShadow, ${keys('Color', BLUE_FIRST)} }
Helper "Hand" { ObjectId 3, Parent 1, }
Light "Lamp" { ObjectId 4, Directional, static Color ${BLUE_FIRST}, ShadowIntensity 0.5,
  ${keys('AmbColor', BLUE_FIRST)} ${floats('Visibility', 'Intensity', 'AttenuationEnd')} }
ParticleEmitter "Guts" { ObjectId 5, EmitterUsesMDL, static Gravity 3, ${floats('EmissionRate')}
  Particle { static LifeSpan 2, ${floats('InitVelocity')} Path "Guts.mdl", } }
ParticleEmitter2 "Sparks" { ObjectId 6, XYQuad, Squirt, AlphaKey, Both, static Speed 9, ${floats('Width', 'Length')}
  SegmentColor { Color ${BLUE_FIRST}, Color { 1, 1, 1 }, Color { 0, 0, 0 }, }, Alpha { 255, 128, 0 },
  LifeSpanUVAnim { 0, 3, 1 }, TextureID 0, PriorityPlane -2, }
ParticleEmitterPopcorn "Smoke" { ObjectId 7, ${floats('Alpha')} Path "Smoke.pkfx",
  AnimVisibilityGuide "Stand=on,\nDeath=off", }
RibbonEmitter "Trail" { ObjectId 8, static HeightAbove 4, ${keys('TextureSlot', '3')} EmissionRate 30, MaterialID 1, }
EventObject "SNDxDEAD" { ObjectId 9, EventTrack 2 { GlobalSeqId 0, 100, 600, } }
CollisionShape "Ball" { ObjectId 10, Sphere, Vertices 1 { { 0, 0, 50 }, } BoundsRadius 40, }
CollisionShape "Can" { ObjectId 11, Cylinder, Vertices 2 { { 0, 0, 0 }, { 0, 0, 90 }, } BoundsRadius 20, }
Camera "Portrait" { Position { 100, 0, 80 }, FieldOfView 0.75, FarClip 1000, NearClip 8, ${floats('Rotation')}
  Target { Position { 0, 0, 75 }, ${keys('Translation', '{ 1, 2, 3 }')} } }
FaceFX "Node" { Path "Sentry.facefx", }
BindPose { Matrices 1 { { 1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 6, 7 }, } }`,
};
