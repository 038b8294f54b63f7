const oneOf = (endings: string) => new RegExp(`(?:${endings.replaceAll(' ', '|')})$`)

const REFLEXIVE = oneOf('ся сь')
const ENDING = oneOf(
  'ами ями ові еві єві ого ому ими іми їми ім їм их іх їх єм ємо єте єш емо ете еш имо ите иш ють уть а я у ю і ї и о е є ь й',
)
// Each of these may be an ending or a part of the stem (каналі, канал; читали). Taken from every form, it does no harm.
const DOUBTFUL = oneOf('уват юват увал ювал ував ював ам ям ом ем им ах ях ів ов ев ав ив яв ал ял ил іл ат ят ит іт')
const VOWELS = /[аеєиіїоуюяйь]+$/
const VOWEL = /[аеєиіїоуюя]/

/** Snowball has no Ukrainian. This takes endings off a folded word, and evens out the letters that alternate. */
export function ukrainianStem(word: string): string {
  let stem = word
  function cut(ending: RegExp, leastLength: number): void {
    const rest = stem.replace(ending, '')
    if (rest.length >= leastLength && VOWEL.test(rest)) stem = rest
    // What looked like a long ending was a short one: зими, рами.
    else if (ending === ENDING) cut(/[аеєиіїоуюяйь]$/, 2)
  }
  cut(REFLEXIVE, 4)
  cut(ENDING, 3)
  cut(VOWELS, 3)
  cut(/[їє]в(?:ом)?$/, 2)
  cut(DOUBTFUL, 3)
  return stem
    .replaceAll('ь', '')
    .replace(/(.)\1$/, '$1')
    .replace(/(?<=[аеєиіїоуюя].*[^аеєиіїоуюя])[оеі](?=[кцн]$)/, '') // ринок, ринку
    .replace(/і(?=[^аеєиіїоуюя]+$)/, 'о') // рік, року
    .replace(/ц$/, 'к') // рука, руці
    .replace(/з$/, 'г') // дорога, дорозі
}
