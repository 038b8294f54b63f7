import { decoded } from '../../extract/address'
import { fold } from '../../page/text'

const anyOf = (words: string) => words.trim().split(/\s+/).join('|').replaceAll('_', ' ')
/** Whole words of a folded text. Chinese, Japanese and Korean ones need no space around them. */
const wordsOf = (spaced: string, unspaced: string) =>
  new RegExp(`(?:^| )(?:${anyOf(spaced)})(?: |$)|${anyOf(unspaced)}`, 'u')

export const CATEGORY_WORDS = wordsOf(
  String.raw`\p{L}*[ck]at[eé]gor\p{L}* cats? rubri\p{L}+ department collections? rayon posted_in filed_under
  категор\p{L}+ раздел\p{L}* рубрик\p{L}+`,
  'カテゴリ 分类 分類 类别 카테고리',
)

export const BACK_WORDS = wordsOf(
  'back return zurück retour volver voltar torna terug wróć powrót tillbaka назад вернуться',
  '戻る 返回 목록',
)

export const MORE_WORDS = wordsOf(
  String.raw`(?:load|show|view|see)_?more infinite mehr_(?:laden|anzeigen) (?:voir|afficher|charger)_plus
  (?:cargar|ver|mostrar|carregar)_m(?:ás|ais) (?:carica|mostra)_altr\p{L} (?:toon|laad)_meer więcej (?:показать|загрузить)_ещ[её]`,
  'もっと見る 加载更多 더보기',
)

const BRANDS = String.raw`brands? manufacturers? makers? vendors? designers? marken? hersteller marques? marcas? merk marka
  producent бренд\p{L}* производител\p{L}+ виробник`
const UNSPACED_BRANDS = 'メーカー ブランド 品牌 브랜드'
export const BRAND_WORDS = wordsOf(BRANDS, UNSPACED_BRANDS)

/** Words for listings that pick from every category, and for nothing else. */
const SELECTION_WORDS = wordsOf(
  String.raw`on_sale clearance promotions? promoci\p{L}+ new_(?:in|arrivals|products) best_?sell\p{L}+ top_?sellers
  special_offers? most_popular all_(?:products|items) shop_all by_brands? tagged angebote neuheiten soldes
  nouveaut\p{L}+ bons_plans ofertas? novedades novidades offerte novità aanbiedingen nowości акци[яи] новинки
  распродажа скидки хиты все_товары (?<!for_)sale`,
  'セール 新着 ランキング 新品 特价 全部商品 所有商品',
)

/** These also name goods, as in "Coffee makers" and "Dog tags", so they count only as a whole name. */
const SELECTION_NAMES = new RegExp(
  `^(?:(?:our|all|top|hot|daily|weekly|product|products) )?(?:${anyOf(
    `${BRANDS} ${UNSPACED_BRANDS} offers? deals? specials? outlet promos? new featured popular all everything search tags?
    authors? archives?`,
  )})(?: (?:products|items|id|results|html?|php|aspx?|\\d+))*$`,
  'u',
)

/** Labels that say a card was paid for. "Promotion" is not among them, as it often means a reduced price. */
export const ADVERT_WORDS = wordsOf(
  String.raw`ads? advert\p{L}* sponsor\p{L}* gesponsert anzeige werbung publicit\p{L}+ publicidade? patrocinado
  gesponsord reklam\p{L}* реклама promoted`,
  '広告 スポンサー 广告 광고',
)

/** Whether a listing's name or address says that it cuts across the categories. */
export function isSelection({ name, url }: { name: string; url: string }): boolean {
  const { pathname, search } = new URL(url)
  const texts = [name, ...decoded(pathname + search).split(/[/?&=]/)].map(fold)
  const isIndexOfAll = /\/categories\/?$/.test(pathname) && !search
  return isIndexOfAll || texts.some((text) => SELECTION_WORDS.test(text) || SELECTION_NAMES.test(text))
}

/** Whether an address asks for a listing in another order. */
export const isResorted = (url: string): boolean => /[?&](?:sort|order)(?:_?by)?=/i.test(url)
