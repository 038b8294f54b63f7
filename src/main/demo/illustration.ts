import type { Picture } from './paper'

type Palette = Record<'sky' | 'glow' | 'sun' | 'far' | 'sea' | 'grass' | 'ink' | 'wall' | 'accent', string>

// biome-ignore format: a table
const PALETTES: Record<Picture['light'], Palette> = {
  dawn:  { sky: '#9dbbd0', glow: '#fbdcb9', sun: '#fff4d9', far: '#8b9db3', sea: '#4f7f96', grass: '#7c9a6d', ink: '#23394d', wall: '#f7ead7', accent: '#d2603f' },
  day:   { sky: '#6fb1d8', glow: '#dff0f4', sun: '#fffbe6', far: '#7fa9a8', sea: '#27759b', grass: '#6a9f58', ink: '#1d3a4f', wall: '#fffaf0', accent: '#cf4a36' },
  dusk:  { sky: '#5d5486', glow: '#f5a671', sun: '#ffe0a1', far: '#7a5f80', sea: '#41507a', grass: '#55694f', ink: '#232341', wall: '#f0cdb0', accent: '#b9443c' },
  night: { sky: '#101f3c', glow: '#35577f', sun: '#f5efd5', far: '#233c5e', sea: '#17304f', grass: '#25443f', ink: '#0a1426', wall: '#9fb2c9', accent: '#c98a3d' },
}

const repeat = (count: number, draw: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => draw(index)).join('')

const shape = (outline: string, fill: string): string => `<path d="${outline}" fill="${fill}"/>`

const place = (x: number, y: number, scale: number, drawing: string): string =>
  `<g transform="translate(${x} ${y}) scale(${scale})">${drawing}</g>`

const horizon = (p: Palette, sunX: number): string => `
  <rect width="800" height="450" fill="url(#sky)"/><circle cx="${sunX}" cy="130" r="42" fill="${p.sun}"/>
  ${shape('M0 290V245Q110 195 240 250T480 255 800 225V290Z', p.far)}
  ${repeat(4, (i) => `<path d="M${330 + i * 53} ${70 + ((i * 37) % 60)}q9-10 17 0q8-10 17 0" fill="none" stroke="${p.wall}" stroke-width="2.5"/>`)}`

const sea = (p: Palette): string => `
  <rect y="285" width="800" height="165" fill="${p.sea}"/>
  ${repeat(26, (i) => `<rect x="${(i * 197) % 780}" y="${298 + ((i * 53) % 145)}" width="${28 + (i % 4) * 14}" height="2.5" fill="${p.glow}" opacity=".4"/>`)}`

const trawler = (p: Palette, hull: string): string =>
  shape('M-45-62h50v50h-50Z', p.wall) +
  shape('M-37-52h13v14h-13Zm21 0h13v14h-13ZM-50-68h60v7h-60ZM34-125h4v110h-4ZM36-110 92-32l-2 2-56-76Z', p.ink) +
  shape('M-85-16 100-34 74 16H-72Z', hull)

const yacht = (p: Palette, jib: string): string =>
  shape('M-3-150V-12H-72Z', p.wall) + shape('M4-135Q58-70 56-12H4Z', jib) + shape('M-76-6H68L48 14H-60Z', p.ink)

const house = (p: Palette, wall: string): string =>
  shape('M0 0V-90H76V0Z', wall) +
  shape('M-4-90 38-124 80-90ZM30 0V-30H46V0Z', p.ink) +
  shape('M12-74h16v22H12Zm36 0h16v22H48Z', '#f6cf72')

const tree = (p: Palette): string =>
  `${shape('M-4 0V-40H4V0Z', p.ink)}<circle cy="-58" r="32" fill="${p.grass}"/><circle cy="-58" r="32" fill="${p.ink}" opacity=".45"/>`

const SCENES: Record<Picture['scene'], (p: Palette, sunX: number) => string> = {
  boats: (p, sunX) =>
    horizon(p, sunX) +
    sea(p) +
    place(610, 312, 0.55, trawler(p, p.ink)) +
    place(120, 305, 0.4, trawler(p, p.ink)) +
    place(350, 375, 1.3, trawler(p, p.accent)),
  regatta: (p, sunX) =>
    horizon(p, sunX) +
    sea(p) +
    repeat(4, (i) => place(690 - i * 170, 305 + i * 28, 0.55 + i * 0.27, yacht(p, i % 2 ? p.accent : '#e9b64f'))),
  lighthouse: (p, sunX) =>
    horizon(p, sunX / 2) +
    sea(p) +
    `<path d="M590 98 0 30V170Z" fill="${p.sun}" opacity=".25"/>` +
    shape('M560 300 572 115h36l12 185Z', p.wall) +
    shape('M569 160h42l2 35h-46Zm-4 70h50l3 35h-56ZM570 84l20-20 20 20Z', p.accent) +
    shape('M576 84h28v26h-28Z', '#f6cf72') +
    shape('M564 109h52v8h-52ZM380 450l70-95 50-15 35-48h130l55 30 80 8V450Z', p.ink),
  town: (p, sunX) =>
    horizon(p, sunX) +
    sea(p) +
    shape('M368 320V130h64V320Z', p.wall) +
    shape('M360 130 400 66l40 64Z', p.accent) +
    `<circle cx="400" cy="164" r="19" fill="${p.sun}" stroke="${p.ink}" stroke-width="3"/>` +
    `<path d="M400 151v13l9 6" fill="none" stroke="${p.ink}" stroke-width="3"/>` +
    repeat(9, (i) => place(i * 89, 325, 1 + (i % 3) * 0.08, house(p, [p.accent, p.wall, p.grass][i % 3] ?? p.wall))) +
    shape('M0 322H800v26H0Z', p.ink) +
    place(590, 408, 0.5, trawler(p, p.accent)),
  field: (p, sunX) =>
    horizon(p, sunX) +
    sea(p) +
    shape('M0 270Q200 240 420 320T800 340V450H0Z', p.grass) +
    place(70, 290, 0.8, house(p, p.wall)) +
    repeat(6, (i) => place(230 + i * 100, 345 + ((i * 47) % 80), 0.8 + (i % 3) * 0.2, tree(p))),
  hall: (p) =>
    shape('M0 0H800V450H0Z', p.ink) +
    repeat(3, (i) => shape(`M${125 + i * 200} 310V160a75 75 0 0 1 150 0V310Z`, 'url(#sky)')) +
    repeat(3, (i) => shape(`M${198 + i * 200} 80h4V310h-4Zm-75 110h154v4h-154Z`, p.ink)) +
    repeat(16, (i) => shape(`M${i * 50 + 4} 28h42l-21 36Z`, i % 2 ? p.accent : p.wall)) +
    shape('M0 340H800V450H0Z', p.sea) +
    repeat(9, (i) =>
      place(40 + i * 90, 450 + (i % 3) * 9, 1, shape('M-36 0q0-52 26-58a24 24 0 1 1 20 0q26 6 26 58Z', p.ink)),
    ),
}

/** The caption moves the sun, so that two pictures of one scene differ. */
export function illustration({ scene, light, caption }: Picture): string {
  const palette = PALETTES[light]
  const sunX = 100 + ((caption.length * 97) % 600)
  return `<svg xmlns="http://www.w3.org/2000/svg" width="800" height="450" viewBox="0 0 800 450">
  <linearGradient id="sky" x2="0" y2="1"><stop stop-color="${palette.sky}"/><stop offset=".65" stop-color="${palette.glow}"/></linearGradient>
  ${SCENES[scene](palette, sunX)}
</svg>`
}
