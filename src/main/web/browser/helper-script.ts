import assemble from './in-page/assemble.js?raw'
import conceal from './in-page/conceal.js?raw'
import content from './in-page/content.js?raw'
import markup from './in-page/markup.js?raw'
import scroll from './in-page/scroll.js?raw'
import timers from './in-page/timers.js?raw'
import tree from './in-page/tree.js?raw'

/** Where a page keeps its `Helper`. */
export const HELPER = 'window.feedwrightHelper'

// Each module holds one function, so together they are a script once their imports and exports are gone.
const functions = [assemble, conceal, content, markup, scroll, timers, tree]
  .join('\n')
  .replace(/^(import .*|export )/gm, '')

// Taken before the page's scripts run, as they may have a `const URL` or a `class Map` of their own.
const BUILT_INS = 'Array, Element, Event, Map, Promise, Set, Text, URL, WeakMap'

export const HELPER_SCRIPT = `if (window === top) (() => {\nconst { ${BUILT_INS} } = window\n${functions}\n${HELPER} ??= assemble()\n})()`
